#pragma once

#include "models/architecture.h"
#include "models/example.h"

namespace kgtrain {

// The floating-point operations of forward and backward on one example: its matrix products, attention's
// included, on real tokens only. The softmax is over `classes` tokens.
double training_flops(const Architecture& model, const Example& example, std::int64_t classes);

}  // namespace kgtrain
