#pragma once

#include "models/seq2seq.h"

namespace kgtrain {

// The floating-point operations of forward and backward on one example: its matmuls, attention's included, on
// real tokens only. The softmax is over `classes` tokens.
double training_flops(const Seq2Seq& model, const Example& example, std::int64_t classes);

// Those of one attention sublayer's forward pass, with `pairs` of a query and a key that it can see.
double attention_multiplications(const StackShape& stack, double width, double queries, double keys,
                                 double pairs);

}  // namespace kgtrain
