#pragma once

#include <chrono>
#include <optional>

#include "base/net/download.h"

namespace kgtrain {

// How long a busy server asks its client to wait, by Retry-After or, with a 429, by RateLimit; the longer, if
// it gives both.
std::optional<std::chrono::seconds> retry_after(const HttpResponse& response);

}  // namespace kgtrain
