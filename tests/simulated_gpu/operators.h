#pragma once

namespace kgtrain::simulated {

// Gives every ATen operator that has a CPU kernel a CUDA one, which checks its operands' devices as CUDA does
// and queues that CPU kernel on the stream. A second call does nothing.
void register_operators();

}  // namespace kgtrain::simulated
