#include "kg_partition/embedding/link_query.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <tuple>

#include "kernels/embedding/translation.h"
#include "shards/checkpoint/checkpoints.h"
#include "text/near_names.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

Norm trained_norm(const std::filesystem::path& stage) {
  const nlohmann::json::json_pointer setting("/provenance/settings/norm");
  if (!std::filesystem::exists(result_path(stage)) || !read_result(stage).contains(setting)) {
    throw InputError({{stage},
                      "this is not the folder of a complete `transe` stage",
                      "name one, such as runs/demo/transe"});
  }
  return read_result(stage)[setting] == "l1" ? Norm::kL1 : Norm::kL2;
}

// Every rank's items, in one list.
template <class Item>
std::vector<Item> gather_items(Group& group, const std::vector<Item>& own) {
  std::vector<Item> all;
  for (const std::string& message : group.all_gather(nlohmann::json(own).dump()))
    std::ranges::move(nlohmann::json::parse(message).get<std::vector<Item>>(), std::back_inserter(all));
  return all;
}

}  // namespace

LinkPredictor::LinkPredictor(Group& group, const std::filesystem::path& transe_stage)
    : stage_(transe_stage), norm_(trained_norm(transe_stage)), stored_(group, transe_stage) {}

NodeId LinkPredictor::find_entity(const std::string& name) const {
  const GraphShard& graph = stored_.graph;
  for (const NodeId node : graph.find({composed(name), term_of(name)})) {
    if (node == kNoNode) continue;
    if (stored_.rows.row(node) >= 0) return node;
    throw InputError({{stage_},
                      fmt::format("'{}' is in the graph, but has no vector", name),
                      "train the stage with `triples: all`"});
  }
  std::vector<std::string> own;
  own.reserve(stored_.rows.own_nodes().size());
  for (const NodeId node : stored_.rows.own_nodes()) own.push_back(graph.name(node));
  throw InputError({{stage_},
                    fmt::format("the graph has no entity '{}'", name),
                    suggestion(near_names(name, gather_items(graph.group(), near_names(name, own))),
                               "`kgtrain export` lists the names")});
}

std::int32_t LinkPredictor::find_relation(const std::string& name) const {
  const std::vector<std::string>& all = stored_.graph.relations();
  const auto found = std::ranges::find(all, composed(name));
  if (found == all.end()) {
    throw InputError({{stage_},
                      fmt::format("the graph has no relation '{}'", name),
                      suggestion(near_names(name, all), fmt::format("give one such as '{}'", all.front()))});
  }
  if (stored_.trained_relations[found - all.begin()] == 0) {
    throw InputError({{stage_},
                      fmt::format("no training triple had the relation '{}'", name),
                      "train the stage with `triples: all`"});
  }
  return found - all.begin();
}

Tensor LinkPredictor::vector_of(NodeId node) const {
  return stored_.file.read_rows("entities/vectors", stored_.rows.row(node), stored_.rows.row(node) + 1);
}

std::vector<RankedEntity> LinkPredictor::nearest(const Tensor& point, std::int64_t top, NodeId left_out,
                                                 const std::function<std::string(NodeId)>& known) const {
  const std::vector<NodeId>& nodes = stored_.rows.own_nodes();
  const std::vector<float> distances = to_vector<float>(row_norms(stored_.own_entities().sub_(point), norm_));
  std::vector<std::pair<float, NodeId>> own;
  for (std::size_t row = 0; row < nodes.size(); ++row) {
    if (nodes[row] != left_out) own.emplace_back(distances[row], nodes[row]);
  }
  std::ranges::sort(own);
  own.resize(std::min(top, std::ssize(own)));
  std::vector<std::tuple<float, std::string, std::string>> named;
  named.reserve(own.size());
  for (const auto& [distance, node] : own)
    named.emplace_back(distance, stored_.graph.name(node), known(node));
  named = gather_items(stored_.graph.group(), named);
  std::ranges::sort(named);
  named.resize(std::min(top, std::ssize(named)));
  std::vector<RankedEntity> ranked;
  ranked.reserve(named.size());
  for (const auto& [distance, name, mark] : named) ranked.push_back({name, distance, mark});
  return ranked;
}

std::vector<RankedEntity> LinkPredictor::other_ends(NodeId given, std::int32_t relation, bool asks_tail,
                                                    std::int64_t top) const {
  const Tensor translation = stored_.file.read_rows("relations/vectors", relation, relation + 1);
  const FactsAside& aside = stored_.graph.aside();
  return nearest(vector_of(given).add(translation, asks_tail ? 1 : -1), top, kNoNode, [&](NodeId node) {
    const Fact fact = asks_tail ? Fact{given, relation, node} : Fact{node, relation, given};
    const auto states_it = [&](const Edge& edge) { return edge.fact(node) == fact; };
    if (std::ranges::any_of(stored_.graph.edges(node), states_it) ||
        std::ranges::binary_search(aside.loops, fact))
      return "graph";
    if (std::ranges::binary_search(aside.valid, fact)) return "valid";
    return std::ranges::binary_search(aside.test, fact) ? "test" : "";
  });
}

std::vector<RankedEntity> LinkPredictor::tails(const std::string& head, const std::string& relation,
                                               std::int64_t top) const {
  const NodeId given = find_entity(head);
  return other_ends(given, find_relation(relation), true, top);
}

std::vector<RankedEntity> LinkPredictor::heads(const std::string& relation, const std::string& tail,
                                               std::int64_t top) const {
  const NodeId given = find_entity(tail);
  return other_ends(given, find_relation(relation), false, top);
}

std::vector<RankedEntity> LinkPredictor::similar(const std::string& entity, std::int64_t top) const {
  const NodeId given = find_entity(entity);
  return nearest(vector_of(given), top, given, [](NodeId) { return ""; });
}

}  // namespace kgtrain
