#pragma once

#include <unicode/utypes.h>

#include <string>

#include "base/error.h"

namespace kgtrain {

inline void check(UErrorCode status) {
  if (U_FAILURE(status)) throw Error({.cause = std::string("ICU failed: ") + u_errorName(status)});
}

}  // namespace kgtrain
