#include "kg_partition/corpus/chain_finder.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <ranges>

#include "base/keyed_random.h"
#include "cluster/activity.h"
#include "cluster/collectives/messages.h"
#include "kg_partition/corpus/chain_problem.h"

namespace kgtrain {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ChainEdge, from, to, text, weight, is_from_graph)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Chain, text, edges)

namespace {

// A batch ends at this many pairs of concepts for each rank.
constexpr std::size_t kPairsInChainBatch = 1 << 17;

using FormPair = std::pair<std::int32_t, std::int32_t>;
using ConceptTable = std::map<std::string, ChainConcept>;

ConceptTable look_up_concepts(const CorpusShard& corpus, std::span<const ChainQuery> queries,
                              const std::string& edges) {
  ConceptTable table;
  for (const ChainQuery& query : queries) {
    for (const std::string& name : *query.concepts) table.try_emplace(name);
  }
  std::vector<std::string> terms;
  for (const auto& [name, entry] : table) terms.push_back(term_of(name));
  const std::vector<NodeId> nodes = corpus.graph().find(terms);
  for (auto node = nodes.begin(); auto& [name, entry] : table) {
    entry = {text_of(name), edges == "corpus" ? kNoNode : *node};
    ++node;
    if (edges == "graph") continue;
    for (const std::string& term : terms_of_concept(name)) {
      if (const std::optional<std::int32_t> form = corpus.terms().forms.find(term))
        entry.forms.push_back(*form);
    }
  }
  return table;
}

std::map<std::pair<NodeId, NodeId>, Edge> fetch_facts(const GraphShard& graph,
                                                      std::span<const ChainQuery> queries,
                                                      const ConceptTable& table) {
  struct Found {
    NodeId head;
    Edge edge;
  };
  std::vector<Found> own;
  for (const ChainQuery& query : queries) {
    for (const std::string& name : *query.concepts) {
      const NodeId head = table.at(name).node;
      if (head == kNoNode || !graph.owns(head)) continue;
      for (const std::string& other : *query.concepts) {
        for (const Edge& edge :
             std::ranges::equal_range(graph.edges(head), table.at(other).node, {}, &Edge::other)) {
          if (!edge.incoming) own.push_back({head, edge});
        }
      }
    }
  }
  std::map<std::pair<NodeId, NodeId>, Edge> facts;
  for (const auto& [head, edge] : all_gather_values(graph.group(), own)) {
    Edge& best = facts.try_emplace({head, edge.other}, edge).first->second;
    if (edge.weight > best.weight) best = edge;
  }
  return facts;
}

std::vector<CountedPhrase> fetch_phrases(const CorpusShard& corpus,
                                         const std::vector<ChainProblem>& problems) {
  Group& group = corpus.graph().group();
  std::vector<FormPair> pairs;
  std::int64_t depth = 1;
  for (const ChainProblem& problem : problems) {
    problem.list_pairs(pairs);
    depth = std::max(depth, problem.depth());
  }
  sort_distinct(pairs);
  depth = group.max(depth);
  std::vector<std::string> questions(group.size());
  for (const auto& [form, next] : pairs) questions[corpus.owner(form)] += pack(std::vector{form, next});

  std::vector<std::vector<CountedPhrase>> replies;
  for (const std::string& question : group.exchange(questions)) {
    std::vector<CountedPhrase>& reply = replies.emplace_back();
    for (const auto& [form, next] : unpack<std::array<std::int32_t, 2>>(question))
      std::ranges::copy(corpus.phrases(form, next) | std::views::take(depth), std::back_inserter(reply));
  }
  return exchange_values(group, replies);  // Ranks own forms in their order, so these are sorted.
}

// Each distinct one once, as the corpus counts it. Within a paragraph, the whole may have been one sentence.
std::map<std::int64_t, Words> sentences_by_hash(std::string_view text) {
  std::vector<std::string_view> parts = sentences_of(text);
  if (parts.size() > 1) parts.push_back(text);
  std::map<std::int64_t, Words> sentences;
  for (const std::string_view part : parts) {
    const Words words = words_of(part);
    sentences.emplace(sentence_hash(words), words);
  }
  return sentences;
}

}  // namespace

ChainFinder::ChainFinder(Group& world, const std::filesystem::path& corpus_folder, std::string edges)
    : corpus_(world, corpus_folder), edges_(std::move(edges)) {}

FoundChains ChainFinder::find(const std::vector<ChainQuery>& queries, Detail detail) const {
  const Activity activity("finding edges", Activity::Kind::kData);
  const std::size_t most_pairs = kPairsInChainBatch * corpus_.graph().group().size();
  FoundChains found;
  for (auto first = queries.begin(), end = first; first != queries.end(); first = end) {
    for (std::size_t pairs = 0; end != queries.end() && pairs < most_pairs; ++end)
      pairs += end->concepts->size() * end->concepts->size();
    find_batch({first, end}, detail, found);
  }
  if (edges_ != "shuffled") return found;
  std::vector<Chain> shuffled;
  for (const std::int64_t index : RandomKey(0).with("shuffled edges").permutation(std::ssize(queries)))
    shuffled.push_back(std::move(found.chains[index]));
  found.chains = std::move(shuffled);
  return found;
}

void ChainFinder::find_batch(std::span<const ChainQuery> queries, Detail detail, FoundChains& found) const {
  Group& group = corpus_.graph().group();
  const ConceptTable table = look_up_concepts(corpus_, queries, edges_);
  const std::size_t first = queries.size() * group.rank() / group.size();
  const auto own = queries.subspan(first, queries.size() * (group.rank() + 1) / group.size() - first);

  std::vector<std::map<std::int64_t, Words>> own_texts;
  std::vector<std::int64_t> hashes;
  for (const ChainQuery& query : own)
    std::ranges::copy(own_texts.emplace_back(sentences_by_hash(query.own_text)) | std::views::keys,
                      std::back_inserter(hashes));
  const std::vector<std::int64_t> in_corpus = corpus_.find_sentences(all_gather_values(group, hashes));

  std::vector<ChainProblem> problems;
  std::int64_t with_own_text = 0;
  for (std::size_t index = 0; index < own.size(); ++index) {
    std::vector<Words> left_out;
    for (auto& [hash, words] : own_texts[index]) {
      if (std::ranges::binary_search(in_corpus, hash)) left_out.push_back(std::move(words));
    }
    with_own_text += left_out.empty() ? 0 : 1;
    std::vector<const ChainConcept*> concepts;
    for (const std::string& name : *own[index].concepts) concepts.push_back(&table.at(name));
    problems.emplace_back(corpus_, concepts, left_out);
  }
  found.own_texts_in_corpus += group.sum(with_own_text);

  const FetchedEdges edges{fetch_phrases(corpus_, problems), fetch_facts(corpus_.graph(), queries, table)};
  std::vector<Chain> chains;
  for (const ChainProblem& problem : problems) {
    note_progress();
    chains.push_back(problem.solve(edges));
    if (detail == Detail::kTextOnly) chains.back().edges.clear();
  }
  for (const std::string& message : group.all_gather(nlohmann::json(chains).dump())) {
    for (const nlohmann::json& chain : nlohmann::json::parse(message)) found.chains.push_back(chain);
  }
}

}  // namespace kgtrain
