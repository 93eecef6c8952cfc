#pragma once

#include <map>
#include <string>

#include "kg_partition/transe_data.h"
#include "kg_partition/transe_loss.h"
#include "shards/row_table.h"

namespace kgtrain {

// Ranks the head and the tail of each held-out triple among all entities, leaving out the other answers that
// the graph knows. Ties count against. Returns `mrr` and `hits@1`, 3 and 10; nothing without a hold-out.
// Each rank measures the distances to its own rows. Collective.
std::map<std::string, double> score_link_prediction(const TranseData& data, const RowTable& entities,
                                                    const Tensor& relations, Norm norm);

}  // namespace kgtrain
