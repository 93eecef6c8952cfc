#pragma once

#include "models/seq2seq.h"

// What KG-BART's graph layers cost: Seq2Seq's two extra_ functions.
namespace kgtrain {

double graph_multiplications(const Architecture& model, const Example& example);
Seq2Seq::ExtraMemory graph_memory(const Architecture& model, double source, double target,
                                  const DeviceAndPrecision& compute);

}  // namespace kgtrain
