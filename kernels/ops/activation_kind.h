#pragma once

namespace kgtrain {

enum class Activation { kIdentity, kRelu, kGelu, kGeluTanh, kSilu };

}  // namespace kgtrain
