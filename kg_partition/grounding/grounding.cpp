#include "kg_partition/grounding/grounding.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "base/files.h"
#include "base/log.h"
#include "cluster/collectives/messages.h"
#include "kg_partition/graph_file.h"
#include "shards/row_table.h"

namespace kgtrain {
namespace {

constexpr std::size_t kPairsInBatch = 16384;
// Every concept keeps this many links whether or not a path or the filter selects them, so that it has a
// vector.
constexpr std::size_t kAnchorLinks = 4;

std::vector<ConceptSet> read_all_sets(const GroundingSettings& settings) {
  std::vector<ConceptSet> sets;
  for (const std::filesystem::path& file : settings.concept_sets) {
    for (ConceptSet& set : read_concept_sets(file, {}, settings.read)) {
      // A file that is aligned with its sentences repeats a set for each.
      if (!sets.empty() && sets.back().concepts == set.concepts && sets.back().tags == set.tags) continue;
      sets.push_back({.concepts = std::move(set.concepts), .tags = std::move(set.tags)});
    }
  }
  return sets;
}

NeighbourRules read_rules(const GraphShard& graph, const GroundingSettings& settings) {
  NeighbourRules rules{.count = settings.neighbours};
  rules.lexicon = settings.lexicon.empty() ? Lexicon::of_graph(graph) : Lexicon::read(settings.lexicon);
  if (rules.lexicon.empty())
    log_info("no parts of speech in a `lexicon` or the graph: neighbours are not filtered");
  if (settings.word_vectors.empty()) {
    log_info("no `word_vectors`: neighbours are ranked by edge weight");
  } else {
    rules.word_vectors =
        WordVectors::read_text(settings.word_vectors, graph.language().empty() ? "en" : graph.language());
  }
  return rules;
}

// What the grounded sets hold. The lists are ascending and distinct.
struct Census {
  std::vector<NodeId> concepts;
  std::vector<NodeId> concepts_and_neighbours;
  std::vector<NodePair> pairs;
  std::vector<std::string> unknown;
  std::int64_t mentions = 0;
  std::int64_t unknown_mentions = 0;
  std::int64_t neighbours = 0;
};

Census take_census(const std::vector<GroundedSet>& sets) {
  Census census;
  for (const GroundedSet& set : sets) {
    census.mentions += std::ssize(set);
    for (const GroundedConcept& member : set) {
      if (member.entity == kNoVector) {
        census.unknown.push_back(member.text);
        continue;
      }
      census.concepts.push_back(member.entity);
      census.concepts_and_neighbours.push_back(member.entity);
      census.neighbours += std::ssize(member.neighbours);
      for (const Neighbour& neighbour : member.neighbours)
        census.concepts_and_neighbours.push_back(neighbour.entity);
    }
    std::ranges::copy(pairs_within(set), std::back_inserter(census.pairs));
  }
  census.unknown_mentions = std::ssize(census.unknown);
  sort_distinct(census.concepts);
  sort_distinct(census.concepts_and_neighbours);
  sort_distinct(census.pairs);
  sort_distinct(census.unknown);
  return census;
}

// The own concepts' links to their best connected neighbours, whose vectors will be the best trained.
std::vector<NodePair> anchor_links(const GraphShard& graph, const std::vector<NodeId>& concepts) {
  std::vector<NodePair> links;
  for (const NodeId node : concepts) {
    if (!graph.owns(node)) continue;
    std::vector<std::pair<std::int32_t, NodeId>> ranked;
    for (const Edge& edge : graph.edges(node)) ranked.emplace_back(-graph.degree(edge.other), edge.other);
    sort_distinct(ranked);
    ranked.resize(std::min(ranked.size(), kAnchorLinks));
    for (const auto& [order, other] : ranked) links.push_back(NodePair::of(node, other));
  }
  return links;
}

// Marks edges at both their ends.
class EdgeSelection {
 public:
  explicit EdgeSelection(const GraphShard& graph) : graph_(graph), selected_(graph.own_edge_count()) {}

  const std::vector<std::uint8_t>& selected() const { return selected_; }

  // Selects every edge between each pair of nodes. Each rank passes its own. Collective.
  void select(std::vector<NodePair> links) {
    sort_distinct(links);
    std::vector<std::vector<std::array<NodeId, 2>>> by_owner(graph_.group().size());
    for (const auto& [low, high] : links) {
      by_owner[graph_.owner(low)].push_back({low, high});
      by_owner[graph_.owner(high)].push_back({high, low});
    }
    for (const auto& [node, other] : exchange_values(graph_.group(), by_owner)) {
      for (const Edge& edge : std::ranges::equal_range(graph_.edges(node), other, {}, &Edge::other)) {
        selected_[graph_.index_of(edge)] = 1;
      }
    }
  }

  // All that a selected edge touches, ascending. Collective.
  std::vector<NodeId> nodes() const {
    std::vector<NodeId> own;
    std::ranges::copy_if(graph_.own_nodes(), std::back_inserter(own), [&](NodeId node) {
      return std::ranges::any_of(graph_.edges(node),
                                 [&](const Edge& edge) { return selected_[graph_.index_of(edge)] != 0; });
    });
    std::vector<NodeId> all = all_gather_values(graph_.group(), own);
    std::ranges::sort(all);
    return all;
  }

 private:
  const GraphShard& graph_;
  std::vector<std::uint8_t> selected_;
};

struct PathCounts {
  std::int64_t paths = 0;
  std::array<std::int64_t, 3> pairs_by_distance{};
};

PathCounts select_paths(const GraphShard& graph, std::span<const NodePair> pairs, int limit,
                        EdgeSelection& selection) {
  PathCounts counts;
  for (std::size_t first = 0; first < pairs.size(); first += kPairsInBatch) {
    const std::span<const NodePair> batch =
        pairs.subspan(first, std::min(kPairsInBatch, pairs.size() - first));
    std::vector<NodePair> links;
    NodePair previous;
    for (const Path& path : find_paths(graph, {batch.begin(), batch.end()}, limit)) {
      std::ranges::copy(path.links(), std::back_inserter(links));
      ++counts.paths;
      if (std::exchange(previous, path.ends) != path.ends) ++counts.pairs_by_distance.at(path.edges - 1);
    }
    selection.select(std::move(links));
  }
  counts.paths = graph.group().sum(counts.paths);
  for (std::int64_t& count : counts.pairs_by_distance) count = graph.group().sum(count);
  return counts;
}

struct GroundFileContents {
  const NeighbourRules& rules;
  const EdgeSelection& selection;
  const std::vector<NodeId>& pretraining_nodes;
  int paths_per_pair;
};

void write_ground_file(const GraphShard& graph, const GroundFileContents& contents,
                       const std::filesystem::path& file) {
  const auto& [rules, selection, pretraining_nodes, paths_per_pair] = contents;
  Group& group = graph.group();
  std::map<std::string, Tensor> replicated = rules.lexicon.tensors();
  replicated.merge(rules.word_vectors.tensors());
  replicated["pretraining_nodes"] = to_tensor(pretraining_nodes);
  std::vector<LogicalTensor> tensors{logical_rows("edges/selected", to_tensor(selection.selected()),
                                                  graph.first_edge(), group.sum(graph.own_edge_count()))};
  for (const auto& [name, tensor] : replicated) tensors.push_back(logical_replica(name, tensor, group));
  write_tensor_file(group, file, tensors,
                    {{"graph_id", graph.id()},
                     {"graph_stage", graph.stage()},
                     {"neighbours", std::to_string(rules.count)},
                     {"paths_per_pair", std::to_string(paths_per_pair)}});
}

void report_unknown(const Census& census, const GroundingSettings& settings,
                    const std::filesystem::path& folder) {
  if (census.concepts.empty()) {
    throw InputError({.where = {settings.concept_sets.front()},
                      .cause = "none of the concepts is in the graph",
                      .remedy = "check the graph stage's `file`, `columns` and `language`"});
  }
  std::string lines;
  for (const std::string& text : census.unknown) lines += text + '\n';
  replace_file(folder / "unknown.txt", lines);
  if (lines.empty()) return;
  log_warning(
      describe_concepts(census.unknown, "not in the graph, to be given the zero vector (see unknown.txt)"));
}

void report_word_vectors(const NeighbourChoice& choice, const std::filesystem::path& file) {
  if (choice.concepts_with_word_vector == 0) {
    throw InputError({{file},
                      fmt::format("it has a vector for none of the {} concepts", choice.concepts),
                      "give vectors of plain words in the concepts' language, or leave `word_vectors` out"});
  }
  const double share =
      static_cast<double>(choice.concepts_with_word_vector) / static_cast<double>(choice.concepts);
  (share < 0.5 ? log_warning
               : log_info)(fmt::format("{}: {} of {} concepts have a word vector ({:.1f}%)", file.string(),
                                       choice.concepts_with_word_vector, choice.concepts, 100 * share));
}

}  // namespace

GroundingSettings read_grounding_settings(const ConfigSection& config, const std::filesystem::path& data) {
  GroundingSettings settings;
  for (const std::string& file : config.texts("concept_sets", {}))
    settings.concept_sets.push_back(data / file);
  settings.read = read_concept_options(config);
  if (const auto file = config.optional_text("word_vectors")) settings.word_vectors = data / *file;
  if (const auto folder = config.optional_text("lexicon")) settings.lexicon = data / *folder;
  settings.neighbours = config.integer("neighbours", settings.neighbours, {0, 1000});
  settings.paths_per_pair = config.integer("paths_per_pair", settings.paths_per_pair, {1, 10000});
  const std::string entities = config.choice("pretraining_entities", {"chosen", "concepts", "selected"});
  if (entities == "concepts") settings.pretraining = PretrainingEntities::kConcepts;
  if (entities == "selected") settings.pretraining = PretrainingEntities::kSelected;
  if (settings.concept_sets.empty()) {
    config.reject("concept_sets", "the ground stage needs `concept_sets`",
                  "list the files of all the splits");
  }
  return settings;
}

nlohmann::json ground_concept_sets(const GraphShard& graph, const GroundingSettings& settings,
                                   const std::filesystem::path& folder) {
  const std::vector<ConceptSet> sets = read_all_sets(settings);
  const NeighbourRules rules = read_rules(graph, settings);
  NeighbourChoice choice = choose_neighbours(graph, rules, sets, [](NodeId) { return true; });
  const Census census = take_census(choice.sets);
  if (graph.group().rank() == 0) report_unknown(census, settings, folder);
  if (graph.group().rank() == 0 && !rules.word_vectors.empty())
    report_word_vectors(choice, settings.word_vectors);

  EdgeSelection selection(graph);
  selection.select(std::move(choice.candidates));
  selection.select(anchor_links(graph, census.concepts));
  const PathCounts paths = select_paths(graph, census.pairs, settings.paths_per_pair, selection);
  const std::vector<NodeId> selected_nodes = selection.nodes();
  const std::int64_t triples = graph.group().sum(std::ranges::count(selection.selected(), 1)) / 2;
  const std::vector<NodeId>& pretraining =
      settings.pretraining == PretrainingEntities::kConcepts ? census.concepts
      : settings.pretraining == PretrainingEntities::kChosen ? census.concepts_and_neighbours
                                                             : selected_nodes;
  write_ground_file(graph,
                    {.rules = rules,
                     .selection = selection,
                     .pretraining_nodes = pretraining,
                     .paths_per_pair = settings.paths_per_pair},
                    folder / kGroundFile);

  log_info(fmt::format(
      "{} sets of {} known concepts; {} paths between {} pairs; selected {} triples over {} entities",
      sets.size(), census.concepts.size(), paths.paths, census.pairs.size(), triples, selected_nodes.size()));
  return {{"sets", sets.size()},
          {"concepts", census.concepts.size()},
          {"unknown_concepts", census.unknown.size()},
          {"concepts_with_word_vector", choice.concepts_with_word_vector},
          {"mentions", census.mentions},
          {"unknown_mentions", census.unknown_mentions},
          {"neighbours", census.neighbours},
          {"pairs", census.pairs.size()},
          {"pairs_by_distance", paths.pairs_by_distance},
          {"paths", paths.paths},
          {"triples", triples},
          {"entities", selected_nodes.size()},
          {"pretraining_entities", pretraining.size()}};
}

std::vector<NodePair> pairs_within(const GroundedSet& set) {
  std::vector<NodePair> pairs;
  for (const GroundedConcept& one : set) {
    for (const GroundedConcept& other : set) {
      if (one.entity != kNoVector && one.entity < other.entity)
        pairs.push_back(NodePair::of(one.entity, other.entity));
    }
  }
  return pairs;
}

std::filesystem::path StoredGrounding::graph_folder(const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder / kGroundFile)) {
    throw InputError({{folder},
                      "this is not the folder of a complete `ground` stage",
                      "name one, such as runs/demo/ground"});
  }
  return source_stage(TensorFileReader(folder / kGroundFile), folder, "graph_stage");
}

StoredGrounding::StoredGrounding(const GraphShard& graph, const std::filesystem::path& folder)
    : graph_(graph), file_(folder / kGroundFile) {
  require_graph_id(file_, folder / kGroundFile, graph.id());
}

NeighbourRules StoredGrounding::rules() const {
  return {std::stoi(file_.attributes().at("neighbours")), Lexicon::load(file_), WordVectors::load(file_)};
}

int StoredGrounding::paths_per_pair() const { return std::stoi(file_.attributes().at("paths_per_pair")); }

std::vector<std::uint8_t> StoredGrounding::selected_edges() const {
  const std::int64_t first = graph_.first_edge();
  return to_vector<std::uint8_t>(file_.read_rows("edges/selected", first, first + graph_.own_edge_count()));
}

std::vector<NodeId> StoredGrounding::pretraining_nodes() const {
  return to_vector<NodeId>(file_.read("pretraining_nodes"));
}

}  // namespace kgtrain
