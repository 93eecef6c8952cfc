#pragma once

#include "kernels/rows.h"

namespace kgtrain {

struct RotaryRule {
  Rows turns;  // As rotary_turns() gives them.
  Index heads = 0;
  float direction = 1;  // Backward turns the gradient back, with -1.

  struct Pair {
    float first;
    float second;
  };
  KGTRAIN_HOST_DEVICE Pair operator()(Pair pair, float cosine, float sine) const {
    sine *= direction;
    return {pair.first * cosine - pair.second * sine, pair.second * cosine + pair.first * sine};
  }
};

}  // namespace kgtrain
