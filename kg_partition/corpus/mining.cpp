#include "kg_partition/corpus/mining.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_set>

#include "base/log.h"
#include "cluster/activity.h"
#include "cluster/collectives/messages.h"
#include "kg_partition/corpus/corpus_file.h"
#include "kg_partition/corpus/set_drawing.h"
#include "text/tables/fields.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// Of text, for each rank between two exchanges.
constexpr std::size_t kBatchBytes = 1 << 19;

struct Sentence {
  std::string text;
  Words words;
  std::int64_t paragraph;  // Its place in the whole corpus.
  bool is_labelled;
};

// Every rank reads all the text, which is quick, and splits its share of the paragraphs, which is not.
// All ranks call `visit` equally often.
void for_each_batch(const Group& group, const CorpusSettings& settings,
                    const std::vector<ConceptSet>& labelled,
                    const std::function<void(std::vector<Sentence>)>& visit) {
  std::vector<Sentence> batch;
  std::int64_t paragraph = 0;
  std::size_t bytes = 0;
  const auto add = [&](std::string_view text, bool is_labelled) {
    if (++paragraph % group.size() == group.rank()) {
      for (const std::string_view sentence : sentences_of(text)) {
        Words words = words_of(sentence);
        if (!words.empty())
          batch.push_back({std::string(sentence), std::move(words), paragraph, is_labelled});
      }
    }
    bytes += text.size();
    if (bytes < kBatchBytes * group.size()) return;
    bytes = 0;
    visit(std::exchange(batch, {}));
  };
  for (const std::filesystem::path& path : settings.text)
    for_each_paragraph(path, settings.line_ends, [&](std::string_view text) { add(text, false); });
  for (const ConceptSet& set : labelled) {
    for (const std::string& text : set.sentences) add(text, true);
  }
  visit(std::move(batch));
}

// Ascending.
std::vector<std::string> gather_words(Group& group, const CorpusSettings& settings,
                                      const std::vector<ConceptSet>& labelled) {
  std::unordered_set<std::string> own;
  for_each_batch(group, settings, labelled, [&](const std::vector<Sentence>& batch) {
    note_progress();
    for (const Sentence& sentence : batch) own.insert(sentence.words.begin(), sentence.words.end());
  });
  std::string lines;
  for (const std::string& word : own) lines.append(word).append("\n");
  std::vector<std::string> words;
  for (const std::string& message : group.all_gather(lines)) {
    for (const std::string_view word : pieces_between(message, "\n")) words.emplace_back(word);
  }
  sort_distinct(words);
  return words;
}

// Each rank remembers the sentences of one range of hashes.
class SeenSentences {
 public:
  explicit SeenSentences(Group& group) : group_(group) {}

  // The places in `batch` of those that the corpus has not had before. Collective.
  std::vector<std::int32_t> first_occurrences(const std::vector<Sentence>& batch) {
    struct Claim {
      std::int64_t paragraph;
      std::int32_t place;
      std::int32_t rank;
      std::int64_t hash;
      auto operator<=>(const Claim&) const = default;
    };
    std::vector<std::vector<Claim>> by_owner(group_.size());
    for (std::int32_t place = 0; place < std::ssize(batch); ++place) {
      const std::int64_t hash = sentence_hash(batch[place].words);
      by_owner[((hash >> 32) * group_.size()) >> 31].push_back(
          {batch[place].paragraph, place, group_.rank(), hash});
    }
    std::vector<Claim> claims = exchange_values(group_, by_owner);
    std::ranges::sort(claims);
    std::vector<std::vector<std::int32_t>> granted(group_.size());
    for (const Claim& claim : claims) {
      if (hashes_.insert(claim.hash).second) granted[claim.rank].push_back(claim.place);
    }
    return exchange_values(group_, granted);
  }

  std::vector<std::int64_t> own_hashes() const {
    std::vector<std::int64_t> sorted(hashes_.begin(), hashes_.end());
    std::ranges::sort(sorted);
    return sorted;
  }

 private:
  Group& group_;
  std::unordered_set<std::int64_t> hashes_;
};

class PhraseCounter {
 public:
  void add(const std::vector<LinkingPhrase>& phrases) {
    for (const LinkingPhrase& phrase : phrases) rows_.push_back({phrase, 1});
    if (rows_.size() > merged_ + merged_ / 2) merge();
  }

  // Ascending and distinct.
  std::vector<CountedPhrase> take() {
    merge();
    return std::move(rows_);
  }

 private:
  void merge() {
    const auto fresh = rows_.begin() + static_cast<std::ptrdiff_t>(merged_);
    std::ranges::sort(fresh, rows_.end(), {}, &CountedPhrase::phrase);
    std::ranges::inplace_merge(rows_, fresh, {}, &CountedPhrase::phrase);
    merged_ = 0;
    for (const CountedPhrase& row : rows_) {
      if (merged_ > 0 && rows_[merged_ - 1].phrase == row.phrase) {
        rows_[merged_ - 1].count += row.count;
      } else {
        rows_[merged_++] = row;
      }
    }
    rows_.resize(merged_);
  }

  std::vector<CountedPhrase> rows_;
  std::size_t merged_ = 0;
};

void require_sets(const std::map<std::string, std::int64_t>& counts, const CorpusSettings& settings) {
  if (counts.at("sentences_with_set") > 0) return;
  const DrawingSettings& drawing = settings.drawing;
  throw InputError(
      {{settings.text.front()},
       fmt::format(
           "of {} sentences, {} are held out, and no other has {} to {} words and {} of the graph's concepts",
           counts.at("sentences_read"), counts.at("equal_to_reference") + counts.at("holding_set"),
           drawing.min_words, drawing.max_words, drawing.min_concepts),
       "check that the graph names what the text is about, or change `min_concepts` or `max_words`"});
}

}  // namespace

nlohmann::json mine_corpus(const GraphShard& graph, const CorpusSettings& settings,
                           const std::filesystem::path& folder) {
  Group& group = graph.group();
  const std::vector<ConceptSet> labelled = settings.read_train();
  const LeakGuard guard = settings.read_guard();
  const ConceptForms forms = find_concept_forms(graph, gather_words(group, settings, labelled));
  SetDrawer drawer(forms, settings.drawing, labelled);
  SeenSentences seen(group);
  PhraseCounter counter;
  std::int64_t read = 0, equal = 0, holding = 0, with_set = 0;
  for_each_batch(group, settings, labelled, [&](std::vector<Sentence> batch) {
    read += std::ssize(batch);
    equal += std::erase_if(batch,
                           [&](const Sentence& sentence) { return guard.equals_reference(sentence.words); });
    holding +=
        std::erase_if(batch, [&](const Sentence& sentence) { return guard.holds_set(sentence.words); });
    std::vector<std::vector<LinkingPhrase>> by_owner(group.size());
    for (const std::int32_t place : seen.first_occurrences(batch)) {
      const Sentence& sentence = batch[place];
      if (!sentence.is_labelled && drawer.offer(sentence.text, sentence.words)) ++with_set;
      for (const LinkingPhrase& phrase : forms.terms.phrases_of(sentence.words))
        by_owner[graph.owner(forms.nodes[phrase.form])].push_back(phrase);
    }
    counter.add(exchange_values(group, by_owner));
  });

  std::vector<CountedPhrase> phrases = counter.take();
  const std::vector<std::int64_t> hashes = seen.own_hashes();
  std::map<std::string, std::int64_t> counts{
      {"sentences_read", read},
      {"equal_to_reference", equal},
      {"holding_set", holding},
      {"repeated", read - equal - holding - std::ssize(hashes)},
      {"sentences", hashes.size()},
      {"sentences_with_set", with_set},
      {"edges",
       std::ranges::count_if(phrases, [](const CountedPhrase& row) { return row.phrase.next >= 0; })}};
  for (auto& [name, count] : counts) count = group.sum(count);
  require_sets(counts, settings);
  write_corpus_file(graph, forms, std::move(phrases), hashes, folder);
  const SetDrawer::Counts drawn = drawer.write(group, folder);
  counts.insert({{"sets", drawn.sets}, {"dev_sets", drawn.dev_sets}});

  log_info(fmt::format(
      "of {} sentences, {} equal a held-out reference, {} hold a held-out set and {} are repeats",
      counts["sentences_read"], counts["equal_to_reference"], counts["holding_set"], counts["repeated"]));
  log_info(fmt::format(
      "the other {} gave {} edges; {} of them can give a set, and {} of the {} sets asked for were drawn",
      counts["sentences"], counts["edges"], counts["sentences_with_set"], drawn.sets, settings.drawing.sets));
  return counts;
}

}  // namespace kgtrain
