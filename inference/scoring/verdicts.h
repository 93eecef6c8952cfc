#pragma once

#include <string>
#include <vector>

#include "inference/scoring/entailment.h"

namespace kgtrain {

// A JSON line for each text, with what is wrong with it. `entailment` is empty without such a model.
std::string verdict_lines(const Segments& segments, const std::vector<Triples>& graphs,
                          const std::vector<EntailmentVerdict>& entailment);

}  // namespace kgtrain
