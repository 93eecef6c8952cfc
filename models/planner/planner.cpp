#include "models/planner/planner.h"

#include <ATen/ops/cross_entropy_loss.h>
#include <fmt/format.h>

#include <cmath>
#include <limits>

#include "kernels/optim/table_rows.h"
#include "kernels/packing.h"

namespace kgtrain {
namespace {

using Ids = std::vector<std::int64_t>;

constexpr std::int64_t kWidth = 100;
constexpr int kLayers = 2;

enum Flag { kSubject, kPredicate, kObject, kChosen, kChosenLast };
constexpr std::int64_t kFlags = kChosenLast + 1;
enum EdgeType { kSubjectToPredicate, kPredicateToSubject, kObjectToPredicate, kPredicateToObject, kSelf };
constexpr std::int64_t kEdgeTypes = kSelf + 1;

// Means of rows: row `to` of the result is the sum of `share` times row `from`.
struct Pooling {
  Ids from;
  Ids to;
  std::vector<float> shares;

  void add_mean(const Ids& sources, std::int64_t target) {
    from.insert(from.end(), sources.begin(), sources.end());
    to.resize(from.size(), target);
    shares.resize(from.size(), 1.0F / static_cast<float>(std::max<std::size_t>(1, sources.size())));
  }

  // `selected` holds the rows `from`.
  Tensor sum(const Tensor& selected, std::int64_t count) const {
    const at::Device device = selected.device();
    return sum_into_rows(selected.mul(to_tensor(shares, device).unsqueeze(1)), to_tensor(to, device), count);
  }

  Tensor operator()(const Tensor& rows, std::int64_t count) const {
    return sum(gather_rows(rows, to_tensor(from, rows.device())), count);
  }
};

// Many graphs as one.
struct JoinedGraph {
  std::int64_t nodes = 0;
  std::vector<float> flags;
  Pooling words;
  Pooling messages;    // From row node * kEdgeTypes + type.
  Pooling predicates;  // To each graph.
  Ids triple_counts;

  void add(const PlanningState& state, const std::map<std::string, std::int64_t>& word_ids) {
    const PlannerGraph& graph = *state.graph;
    const std::int64_t first = std::exchange(nodes, nodes + std::ssize(graph.nodes));
    flags.resize(nodes * kFlags);
    const auto set_flag = [&](int node, Flag flag) { flags[(first + node) * kFlags + flag] = 1; };
    std::map<std::pair<int, EdgeType>, Ids> incoming;
    const auto connect = [&](int from, int to, EdgeType type) {
      incoming[{to, type}].push_back((first + from) * kEdgeTypes + type);
    };

    for (int node = 0; node < std::ssize(graph.nodes); ++node) {
      connect(node, node, kSelf);
      for (const std::string& word : graph.nodes[node]) {
        // An unknown word counts as a zero vector.
        const auto id = word_ids.find(word);
        if (id == word_ids.end()) continue;
        words.from.push_back(id->second);
        words.to.push_back(first + node);
        words.shares.push_back(1.0F / static_cast<float>(graph.nodes[node].size()));
      }
    }
    Ids predicate_nodes;
    for (const auto& [subject, predicate, object] : graph.links) {
      set_flag(subject, kSubject);
      set_flag(predicate, kPredicate);
      set_flag(object, kObject);
      connect(subject, predicate, kSubjectToPredicate);
      connect(predicate, subject, kPredicateToSubject);
      connect(object, predicate, kObjectToPredicate);
      connect(predicate, object, kPredicateToObject);
      predicate_nodes.push_back(first + predicate);
    }
    for (const int triple : state.chosen) set_flag(graph.links[triple].predicate, kChosen);
    if (!state.chosen.empty()) set_flag(graph.links[state.chosen.back()].predicate, kChosenLast);
    for (const auto& [target, sources] : incoming) messages.add_mean(sources, first + target.first);
    predicates.add_mean(predicate_nodes, std::ssize(triple_counts));
    triple_counts.push_back(std::ssize(predicate_nodes));
  }
};

Linear add_uniform(Block& block, const std::string& name, const Shape& shape, double weight_bound,
                   double bias_bound) {
  return {block.add({name + ".weight", shape, Initial::uniform(weight_bound)}),
          block.add({name + ".bias", {shape.front()}, Initial::uniform(bias_bound)})};
}

}  // namespace

Planner::Planner(const std::vector<std::string>& vocabulary) {
  for (const std::string& word : vocabulary) word_ids_.emplace(word, word_ids_.size());
  Block& block = blocks_.emplace_back("planner");
  const std::int64_t words = std::ssize(word_ids_);
  words_ = block.add({"words.weight", {words, kWidth}, Initial::uniform(std::sqrt(6.0 / (words + kWidth)))});
  const double bound = 1 / std::sqrt(kWidth + kFlags);
  input_ = add_uniform(block, "input", {kWidth, kWidth + kFlags}, bound, bound);
  for (int layer = 0; layer < kLayers; ++layer) {
    layers_.push_back(
        add_uniform(block, fmt::format("layers.{}", layer), {kEdgeTypes * kWidth, kWidth}, 0.0338, 0.338));
  }
  query_ = {block.add({"query.weight", {kWidth, kWidth}, Initial::uniform(0.1)})};
}

Tensor Planner::forward(std::span<const PlanningState> states, at::Device device) const {
  JoinedGraph graph;
  for (const PlanningState& state : states) graph.add(state, word_ids_);
  const Tensor meanings = graph.words.sum(look_up(words_, to_tensor(graph.words.from, device)), graph.nodes);
  const auto convolve = [&](const Linear& layer, const Tensor& nodes) {
    return graph.messages(layer(nodes).view({-1, kWidth}), graph.nodes).relu();
  };
  const Tensor initial =
      input_(concatenate({meanings, to_tensor(graph.flags, device).view({-1, kFlags})}, 1));
  const Tensor nodes = convolve(layers_[1], convolve(layers_[0], initial).add(initial));

  const Tensor predicates = gather_rows(nodes, to_tensor(graph.predicates.from, device));
  const Tensor queries = query_(graph.predicates.sum(predicates, std::ssize(states)));
  const Tensor scores = predicates.mul(gather_rows(queries, to_tensor(graph.predicates.to, device))).sum(1);
  const Packing triples = Packing::dense(graph.triple_counts, device);
  return scores.take(triples.padded().rows)
      .masked_fill(triples.padded().real.logical_not(), std::numeric_limits<float>::lowest());
}

Tensor Planner::loss(Pass& pass, std::span<const PlanningState> states, const std::vector<std::int64_t>& next,
                     double weight, at::Device device) {
  return pass.finish(blocks_.front(), [&] {
    return at::cross_entropy_loss(forward(states, device), to_tensor(next, device), {}, at::Reduction::Sum)
        .mul(weight);
  });
}

Tensor Planner::scores(Pass& pass, std::span<const PlanningState> states, at::Device device) {
  return pass.visit(blocks_.front(), [&] { return forward(states, device); });
}

Footprint Planner::footprint(std::int64_t nodes) const {
  // In each layer, a node has a row for each edge type and about three messages, with their gradients.
  constexpr std::int64_t kRowsOfANode = kLayers * 2 * (kEdgeTypes + 3);
  const std::int64_t bytes = nodes * kRowsOfANode * kWidth * static_cast<std::int64_t>(sizeof(float));
  Footprint footprint{.activation_bytes = bytes, .recomputed_activation_bytes = bytes};
  footprint.add_blocks(blocks_);
  return footprint;
}

double Planner::training_flops(const PlannerGraph& graph) const {
  return 6.0 * (std::ssize(graph.nodes) * (input_.weight.size() + kLayers * layers_.front().weight.size()) +
                query_.weight.size());
}

}  // namespace kgtrain
