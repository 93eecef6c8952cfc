#include "kg_partition/graph_shard.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "cluster/collectives/messages.h"
#include "kg_partition/graph_file.h"
#include "shards/checkpoint/string_tensors.h"

namespace kgtrain {

GraphShard::GraphShard(Group& group, const std::filesystem::path& folder)
    : group_(group), stage_(folder.filename()) {
  const TensorFileReader file(folder / kGraphFile);
  relations_ = tensor_to_lines(file.read("relations"));
  id_ = file.attributes().at("graph_id");
  if (file.attributes().contains("language")) language_ = file.attributes().at("language");
  const auto facts = [&](const char* name) {
    return unpack<Fact>(pack(to_vector<std::int32_t>(file.read(name))));
  };
  aside_ = {facts("aside/loops"), facts("aside/valid"), facts("aside/test")};
  read_directory(file);
  read_own_parts(file);
}

void GraphShard::read_directory(const TensorFileReader& file) {
  const std::int64_t parts = std::stoll(file.attributes().at("parts"));
  const auto part = to_vector<std::int32_t>(file.read("nodes/part"));
  degrees_ = to_vector<std::int32_t>(file.read("nodes/degree"));

  std::vector<std::int64_t> starts(parts + 1);
  for (const std::int32_t index : part) ++starts[index + 1];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  // METIS numbers parts by bisection, so consecutive parts share the most edges.
  for (int rank = 0; rank < group_.size(); ++rank)
    rank_ends_.push_back(starts[(rank + 1) * parts / group_.size()]);
  first_slot_ = group_.rank() == 0 ? 0 : rank_ends_[group_.rank() - 1];

  own_nodes_.resize(rank_ends_[group_.rank()] - first_slot_);
  for (NodeId node = 0; node < std::ssize(part); ++node) {
    slots_.push_back(static_cast<std::int32_t>(starts[part[node]]++));
    if (owns(node)) own_nodes_[local(node)] = node;
  }
}

void GraphShard::read_own_parts(const TensorFileReader& file) {
  const std::int64_t end_slot = rank_ends_[group_.rank()];
  const auto name_offsets =
      to_vector<std::int64_t>(file.read_rows("slots/name_offsets", first_slot_, end_slot + 1));
  names_ = tensor_to_lines(file.read_rows("names", name_offsets.front(), name_offsets.back()));
  tags_ = to_vector<Tags>(file.read_rows("slots/tags", first_slot_, end_slot));
  edge_offsets_ = to_vector<std::int64_t>(file.read_rows("slots/edge_offsets", first_slot_, end_slot + 1));

  const auto column = [&](const char* name) {
    return file.read_rows(name, first_edge(), edge_offsets_.back());
  };
  const auto others = to_vector<NodeId>(column("edges/other"));
  const auto relations = to_vector<std::int32_t>(column("edges/relation"));
  const auto weights = to_vector<float>(column("edges/weight"));
  const auto incoming = to_vector<std::uint8_t>(column("edges/incoming"));
  edges_.reserve(others.size());
  for (std::size_t index = 0; index < others.size(); ++index) {
    edges_.push_back({others[index], relations[index], weights[index], incoming[index] != 0});
  }
}

int GraphShard::owner(NodeId node) const {
  return static_cast<int>(std::ranges::upper_bound(rank_ends_, slot(node)) - rank_ends_.begin());
}

std::span<const Edge> GraphShard::edges(NodeId node) const {
  const std::int64_t start = edge_offsets_[local(node)];
  return std::span(edges_).subspan(start - first_edge(), edge_offsets_[local(node) + 1] - start);
}

std::vector<NodeId> GraphShard::find(const std::vector<std::string>& names) const {
  struct Found {
    std::int32_t first_index;
    NodeId node;
  };
  std::unordered_map<std::string_view, std::int32_t> first_index;
  for (std::int32_t index = 0; index < std::ssize(names); ++index)
    first_index.try_emplace(names[index], index);
  std::vector<Found> here;
  for (const NodeId node : own_nodes_) {
    if (const auto wanted = first_index.find(name(node)); wanted != first_index.end()) {
      here.push_back({wanted->second, node});
    }
  }
  std::vector<NodeId> nodes(names.size(), kNoNode);
  for (const Found& found : all_gather_values(group_, here)) nodes[found.first_index] = found.node;
  for (std::size_t index = 0; index < names.size(); ++index) nodes[index] = nodes[first_index[names[index]]];
  return nodes;
}

std::vector<std::string> GraphShard::ask_owners(const std::vector<NodeId>& nodes,
                                                const std::function<std::string(NodeId)>& answer) const {
  std::vector<std::string> questions(group_.size());
  for (const NodeId node : nodes) questions[owner(node)] += pack(std::vector{node});

  std::vector<std::string> replies;  // Each answer comes after its length.
  for (const std::string& asked : group_.exchange(questions)) {
    std::string& reply = replies.emplace_back();
    for (const NodeId node : unpack<NodeId>(asked)) {
      const std::string bytes = answer(node);
      reply.append(pack(std::vector{bytes.size()})).append(bytes);
    }
  }
  replies = group_.exchange(replies);

  std::vector<std::string_view> unread(replies.begin(), replies.end());
  std::vector<std::string> answers;
  answers.reserve(nodes.size());
  for (const NodeId node : nodes) {
    std::string_view& reply = unread[owner(node)];
    const std::size_t length = unpack<std::size_t>(reply.substr(0, sizeof(std::size_t))).front();
    answers.emplace_back(reply.substr(sizeof(std::size_t), length));
    reply.remove_prefix(sizeof(std::size_t) + length);
  }
  return answers;
}

std::vector<std::string> GraphShard::fetch_names(const std::vector<NodeId>& nodes) const {
  return ask_owners(nodes, [this](NodeId node) { return name(node); });
}

std::vector<std::vector<NodeId>> GraphShard::fetch_neighbours(const std::vector<NodeId>& nodes) const {
  const auto answer = [this](NodeId node) {
    std::vector<NodeId> others;
    for (const Edge& edge : edges(node)) {
      if (others.empty() || others.back() != edge.other) others.push_back(edge.other);
    }
    return pack(others);
  };
  std::vector<std::vector<NodeId>> neighbours;
  for (const std::string& bytes : ask_owners(nodes, answer)) neighbours.push_back(unpack<NodeId>(bytes));
  return neighbours;
}

}  // namespace kgtrain
