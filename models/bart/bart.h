#pragma once

#include "models/family.h"
#include "models/seq2seq.h"

namespace kgtrain {

extern const ModelFamily kBartFamily;

// BART, which is KG-BART when the architecture has graph layers.
std::unique_ptr<Seq2Seq> make_bart(const Architecture& architecture);

}  // namespace kgtrain
