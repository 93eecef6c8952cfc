#include "kg_partition/grounding/paths.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "cluster/activity.h"
#include "cluster/collectives/messages.h"

namespace kgtrain {
namespace {

// A path's inner node has at least this many neighbours.
constexpr std::int32_t kLeastInnerDegree = 2;
// A binary search in a node's edges costs about as much as scanning this many.
constexpr std::size_t kScansPerSearch = 16;

struct End {
  std::vector<NodeId> neighbours;      // Ascending.
  std::vector<NodeId> own_neighbours;  // Those that this rank owns and that lead further, by rising degree.
};

// The best paths offered so far, in order.
class BestPaths {
 public:
  explicit BestPaths(std::size_t limit) : limit_(limit) {}

  const std::vector<Path>& paths() const { return paths_; }
  bool would_refuse(std::int32_t inner_degree) const {
    return paths_.size() == limit_ && inner_degree > paths_.back().inner_degree;
  }
  void offer(const Path& path) {
    if (paths_.size() == limit_) {
      if (paths_.back() < path) return;
      paths_.pop_back();
    }
    paths_.insert(std::ranges::upper_bound(paths_, path), path);
  }

 private:
  std::size_t limit_;
  std::vector<Path> paths_;
};

// Finds the paths that leave a start through a node that this rank owns, and end at one goal. Only the ends'
// neighbour lists are sent between ranks: the middle edge is read where it is stored.
class PathSearch {
 public:
  PathSearch(const GraphShard& graph, const std::vector<NodeId>& ends, int limit)
      : graph_(graph), limit_(limit), beside_goal_(graph.node_count()) {
    std::vector<std::vector<NodeId>> neighbours = graph.fetch_neighbours(ends);
    for (std::size_t index = 0; index < ends.size(); ++index) {
      End& end = ends_[ends[index]];
      end.neighbours = std::move(neighbours[index]);
      std::ranges::copy_if(end.neighbours, std::back_inserter(end.own_neighbours), [&](NodeId node) {
        return graph.owns(node) && graph.degree(node) >= kLeastInnerDegree;
      });
      std::ranges::sort(end.own_neighbours, {}, [&](NodeId node) { return graph.degree(node); });
    }
  }

  void set_goal(NodeId goal) {
    if (goal_ != kNoNode) mark_neighbours(0);
    goal_ = goal;
    mark_neighbours(1);
  }

  // Appends the candidates that this rank knows of; the pair's best are among all ranks' candidates.
  void search(NodeId start, std::vector<Path>& found) const {
    const NodePair pair = NodePair::of(start, goal_);
    const End& end = ends_.at(start);
    if (beside_goal_[start] != 0 && graph_.owns(start)) found.push_back({.ends = pair});

    BestPaths two_edges(limit_);
    for (const NodeId middle : end.own_neighbours) {
      if (two_edges.would_refuse(graph_.degree(middle))) break;
      if (beside_goal_[middle] != 0) two_edges.offer({pair, 2, graph_.degree(middle), {middle, kNoNode}});
    }
    found.insert(found.end(), two_edges.paths().begin(), two_edges.paths().end());

    std::int64_t room = limit_ - beside_goal_[start];
    for (const NodeId middle : end.neighbours) room -= beside_goal_[middle];
    if (room <= 0) return;
    BestPaths three_edges(room);
    for (const NodeId first : end.own_neighbours) {
      // Hubs come last, so most searches end before they reach one.
      if (three_edges.would_refuse(graph_.degree(first) + kLeastInnerDegree)) break;
      if (first != goal_) offer_paths_through(start, first, three_edges);
    }
    found.insert(found.end(), three_edges.paths().begin(), three_edges.paths().end());
  }

 private:
  void mark_neighbours(std::uint8_t mark) {
    for (const NodeId node : ends_.at(goal_).neighbours) beside_goal_[node] = mark;
  }

  void offer_paths_through(NodeId start, NodeId first, BestPaths& best) const {
    const auto offer = [&](NodeId second) {
      if (second == start) return;
      best.offer({NodePair::of(start, goal_), 3, graph_.degree(first) + graph_.degree(second),
                  start < goal_ ? std::array{first, second} : std::array{second, first}});
    };
    const std::span<const Edge> edges = graph_.edges(first);
    if (edges.size() > kScansPerSearch * graph_.degree(goal_)) {
      for (const NodeId second : ends_.at(goal_).neighbours) {
        if (std::ranges::binary_search(edges, second, {}, &Edge::other)) offer(second);
      }
      return;
    }
    NodeId offered = kNoNode;  // Parallel edges are adjacent.
    for (const Edge& edge : edges) {
      if (beside_goal_[edge.other] != 0 && edge.other != offered) offer(offered = edge.other);
    }
  }

  const GraphShard& graph_;
  int limit_;
  std::unordered_map<NodeId, End> ends_;
  NodeId goal_ = kNoNode;
  std::vector<std::uint8_t> beside_goal_;  // By node.
};

std::vector<Path> keep_best(std::vector<Path> candidates, std::size_t limit) {
  std::ranges::sort(candidates);
  std::vector<Path> best;
  for (const Path& path : candidates) {
    if (best.size() < limit || best[best.size() - limit].ends != path.ends) best.push_back(path);
  }
  return best;
}

}  // namespace

std::vector<NodePair> Path::links() const {
  std::vector<NodePair> result;
  NodeId node = ends.low;
  for (int step = 0; step < edges; ++step) {
    const NodeId next = step + 1 < edges ? inner[step] : ends.high;
    result.push_back(NodePair::of(std::exchange(node, next), next));
  }
  return result;
}

std::vector<Path> find_paths(const GraphShard& graph, const std::vector<NodePair>& pairs, int limit) {
  // Searches start from the end with fewer neighbours.
  std::map<NodeId, std::vector<NodeId>> starts_by_goal;
  std::vector<NodeId> ends;
  for (auto [start, goal] : pairs) {
    if (graph.degree(start) > graph.degree(goal)) std::swap(start, goal);
    starts_by_goal[goal].push_back(start);
    ends.insert(ends.end(), {start, goal});
  }
  sort_distinct(ends);

  PathSearch search(graph, ends, limit);
  std::vector<std::vector<Path>> candidates(graph.group().size());
  for (const auto& [goal, starts] : starts_by_goal) {
    search.set_goal(goal);
    for (const NodeId start : starts) search.search(start, candidates[graph.owner(start)]);
    note_progress();
  }
  return keep_best(exchange_values(graph.group(), candidates), limit);
}

}  // namespace kgtrain
