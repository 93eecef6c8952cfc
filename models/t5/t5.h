#pragma once

#include "models/family.h"
#include "models/seq2seq.h"

namespace kgtrain {

extern const ModelFamily kT5Family;

// The original T5, and the gated and untied variants (v1.1, Flan).
std::unique_ptr<Seq2Seq> make_t5(const Architecture& architecture);

}  // namespace kgtrain
