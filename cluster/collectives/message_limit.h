#pragma once

#include <cstdint>

namespace kgtrain {

// MPI counts are `int`, so longer tensors travel as several messages. Sets the longest, which tests lower
// on every rank alike, and returns the limit that it replaces.
std::int64_t set_message_limit(std::int64_t bytes);

}  // namespace kgtrain
