#pragma once

#include "models/architecture.h"
#include "models/example.h"
#include "shards/memory_plan.h"

namespace kgtrain {

class Seq2Seq;

// The floating-point operations of forward and backward on one example: its matrix products, attention's
// included, on real tokens only. The softmax is over `classes` tokens.
double training_flops(const Architecture& model, const Example& example, std::int64_t classes);

// For micro-batches of `tokens` tokens, of which `target_share` are the targets'.
Footprint footprint_of(const Seq2Seq& model, std::int64_t tokens, double target_share, bool recompute);

}  // namespace kgtrain
