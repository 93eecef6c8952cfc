#include "kg_partition/partition/stream_partitioner.h"

#include <algorithm>
#include <numeric>

#include "cluster/activity.h"

namespace kgtrain {
namespace {

constexpr int kPasses = 8;

// One pass: each node joins the part that holds most of its neighbours, weighted by the room left there.
// A neighbour that has not had its turn counts where the pass before put it.
class Pass {
 public:
  Pass(const Adjacency& graph, int parts, double imbalance)
      : graph_(graph),
        node_share_(parts / imbalance / graph.node_count()),
        edge_share_(parts / imbalance / static_cast<double>(graph.edge_count())),
        loads_(parts),
        neighbours_(parts) {}

  void place(NodeId node, std::vector<std::int32_t>& part) {
    for (const Edge& edge : graph_.edges(node)) {
      if (part[edge.other] >= 0) ++neighbours_[part[edge.other]];
    }
    const double edges = edge_share_ * static_cast<double>(graph_.edges(node).size());
    // If no neighbour is in a part that has room, the emptiest part takes it.
    std::pair best{-1.0, 0.0};
    for (std::int32_t index = 0; index < std::ssize(loads_); ++index) {
      const double room = 1 - std::max(loads_[index].nodes + node_share_, loads_[index].edges + edges);
      const std::pair score{std::max(room, 0.0) * std::exchange(neighbours_[index], 0), room};
      if (score > best) {
        best = score;
        part[node] = index;
      }
    }
    loads_[part[node]].nodes += node_share_;
    loads_[part[node]].edges += edges;
  }

 private:
  // As shares of what a part may hold.
  struct Load {
    double nodes = 0;
    double edges = 0;
  };

  const Adjacency& graph_;
  double node_share_;
  double edge_share_;
  std::vector<Load> loads_;
  std::vector<std::int32_t> neighbours_;
};

}  // namespace

std::vector<std::int32_t> stream_parts(const Adjacency& graph, int parts, double imbalance) {
  // Hubs go first, while every part has room for them.
  std::vector<NodeId> order(graph.node_count());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](NodeId node) { return graph.edges(node).size(); });
  std::vector<std::int32_t> part(order.size(), -1);
  for (int number = 0; number < kPasses; ++number) {
    Pass pass(graph, parts, imbalance);
    for (const NodeId node : order) {
      pass.place(node, part);
      note_progress();
    }
  }
  return part;
}

}  // namespace kgtrain
