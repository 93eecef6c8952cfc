#include "kg_partition/corpus/corpus_file.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "cluster/collectives/messages.h"
#include "kg_partition/graph_file.h"
#include "shards/checkpoint/string_tensors.h"
#include "shards/row_table.h"

namespace kgtrain {
namespace {

namespace fs = std::filesystem;

constexpr std::int64_t kPhraseNumbers = sizeof(LinkingPhrase) / sizeof(std::int32_t);
using PhraseRow = std::array<std::int32_t, kPhraseNumbers>;

struct SeenForm {
  std::int64_t form;
  std::int64_t mentions;
  std::int64_t phrases;
};

// A form's count of mentions sorts before its phrases.
std::vector<SeenForm> take_out_mentions(std::vector<CountedPhrase>& phrases) {
  std::vector<SeenForm> seen;
  for (const auto& [phrase, count] : phrases) {
    if (phrase.next == kMentioned) {
      seen.push_back({phrase.form, count, 0});
    } else {
      ++seen.back().phrases;
    }
  }
  std::erase_if(phrases, [](const CountedPhrase& row) { return row.phrase.next == kMentioned; });
  return seen;
}

LogicalTensor rows_in_rank_order(Group& group, const std::string& name, const Tensor& rows) {
  const std::vector<std::int64_t> sizes = group.all_gather(rows.size(0));
  return logical_rows(name, rows, std::reduce(sizes.begin(), sizes.begin() + group.rank()),
                      std::reduce(sizes.begin(), sizes.end()));
}

}  // namespace

void write_corpus_file(const GraphShard& graph, const ConceptForms& forms, std::vector<CountedPhrase> phrases,
                       const std::vector<std::int64_t>& sentences, const fs::path& folder) {
  Group& group = graph.group();
  // Most forms that the words could spell never occur, so the rest are numbered anew.
  std::vector<std::int32_t> renumbered(forms.nodes.size());
  std::vector<std::string> texts;
  std::vector<NodeId> nodes;
  std::vector<std::int64_t> mentions;
  std::vector<std::int64_t> offsets{0};
  for (const SeenForm& seen : all_gather_values(group, take_out_mentions(phrases))) {
    renumbered[seen.form] = static_cast<std::int32_t>(texts.size());
    texts.push_back(forms.terms.forms.terms()[seen.form]);
    nodes.push_back(forms.nodes[seen.form]);
    mentions.push_back(seen.mentions);
    offsets.push_back(offsets.back() + seen.phrases);
  }
  std::ranges::sort(phrases, {}, [](const CountedPhrase& row) {
    return std::tuple(row.phrase.form, row.phrase.next, -row.count, row.phrase.link);
  });

  const Tensor rows = empty_tensor({std::ssize(phrases), kPhraseNumbers}, at::kInt);
  const Tensor counts = empty_tensor({std::ssize(phrases)}, at::kLong);
  auto row = elements<std::int32_t>(rows).begin();
  auto count = elements<std::int64_t>(counts).begin();
  for (CountedPhrase& counted : phrases) {
    LinkingPhrase& phrase = counted.phrase;
    phrase.form = renumbered[phrase.form];
    if (phrase.next >= 0) phrase.next = renumbered[phrase.next];
    row = std::ranges::copy(std::bit_cast<PhraseRow>(phrase), row).out;
    *count++ = counted.count;
  }
  write_tensor_file(
      group, folder / kCorpusFile,
      {logical_replica("words", lines_to_tensor(forms.terms.words.terms()), group),
       logical_replica("forms/text", lines_to_tensor(texts), group),
       logical_replica("forms/node", to_tensor(nodes), group),
       logical_replica("forms/mentions", to_tensor(mentions), group),
       logical_replica("forms/phrase_offsets", to_tensor(offsets), group),
       rows_in_rank_order(group, "phrases/numbers", rows), rows_in_rank_order(group, "phrases/count", counts),
       rows_in_rank_order(group, "sentences", to_tensor(sentences))},
      {{"graph_id", graph.id()}, {"graph_stage", graph.stage()}});
}

fs::path CorpusShard::graph_folder(const fs::path& folder) {
  return source_stage(TensorFileReader(folder / kCorpusFile), folder, "graph_stage");
}

CorpusShard::CorpusShard(Group& group, const fs::path& folder) : graph_(group, graph_folder(folder)) {
  const TensorFileReader file(folder / kCorpusFile);
  require_graph_id(file, folder / kCorpusFile, graph_.id());
  terms_ = {TermIndex(tensor_to_lines(file.read("words"))),
            TermIndex(tensor_to_lines(file.read("forms/text")))};
  nodes_ = to_vector<NodeId>(file.read("forms/node"));
  mentions_ = to_vector<std::int64_t>(file.read("forms/mentions"));
  mention_count_ = std::reduce(mentions_.begin(), mentions_.end());
  sentence_count_ = file.shape("sentences").at(0);
  own_sentences_ =
      to_vector<std::int64_t>(file.read_rows("sentences", sentence_count_ * group.rank() / group.size(),
                                             sentence_count_ * (group.rank() + 1) / group.size()));

  const auto offsets = to_vector<std::int64_t>(file.read("forms/phrase_offsets"));
  const auto own =
      std::ranges::equal_range(nodes_, group.rank(), {}, [&](NodeId node) { return graph_.owner(node); });
  const std::int64_t begin = offsets.at(own.begin() - nodes_.begin());
  const std::int64_t end = offsets.at(own.end() - nodes_.begin());
  const Tensor rows = file.read_rows("phrases/numbers", begin, end);
  const Tensor counts = file.read_rows("phrases/count", begin, end);
  own_phrases_.reserve(end - begin);
  auto number = elements<std::int32_t>(rows).begin();
  for (const std::int64_t count : elements<std::int64_t>(counts)) {
    PhraseRow row;
    number = std::ranges::copy_n(number, kPhraseNumbers, row.begin()).in;
    own_phrases_.push_back({std::bit_cast<LinkingPhrase>(row), count});
  }
}

std::span<const CountedPhrase> CorpusShard::phrases(std::int32_t form, std::int32_t next) const {
  return phrases_between(own_phrases_, form, next);
}

std::vector<std::int64_t> CorpusShard::find_sentences(std::vector<std::int64_t> hashes) const {
  sort_distinct(hashes);
  std::erase_if(hashes, [&](std::int64_t hash) { return !std::ranges::binary_search(own_sentences_, hash); });
  return all_gather_values(graph_.group(), hashes);
}

}  // namespace kgtrain
