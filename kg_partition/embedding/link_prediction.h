#pragma once

#include <map>
#include <string>

#include "kg_partition/embedding/transe.h"

namespace kgtrain {

// Filtered link prediction: ranks the head and the tail of each fact among all entities, leaving out the
// other answers that the graph knows, held-out ones too. A tie counts against the right answer. Returns `mrr`
// and `hits@1`, 3 and 10; nothing without facts. Every rank passes the same facts, and measures the distances
// to its own rows. Collective.
std::map<std::string, double> score_link_prediction(const TranseData& data, const Transe& model,
                                                    const std::vector<Fact>& facts);

}  // namespace kgtrain
