#include "kg_partition/corpus/set_drawing.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

#include "base/files.h"
#include "cluster/activity.h"
#include "cluster/collectives/messages.h"
#include "text/tables/fields.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// A corpus with too few sentences is drawn from again, up to this many times in all.
constexpr int kMostRounds = 8;
constexpr std::int64_t kSentencesPerDevSet = 20;

}  // namespace

SetDrawer::SetDrawer(const ConceptForms& forms, const DrawingSettings& settings,
                     const std::vector<ConceptSet>& labelled)
    : forms_(forms.terms.forms), settings_(settings) {
  std::map<std::string, std::int64_t> uses;
  for (const ConceptSet& set : labelled) {
    for (const std::string& text : set.concepts) ++uses[text_of(term_of(text))];
  }
  for (const std::vector<std::string>& concepts : forms.concepts) {
    std::vector<Meaning>& meanings = meanings_.emplace_back();
    for (std::int64_t weight = 0; const std::string& text : concepts) {
      if (!labelled.empty() && !uses.contains(text)) continue;
      weight += labelled.empty() ? 1 : uses[text];
      meanings.push_back({text, weight});
    }
  }
  for (const std::string& text : settings.ignored) {
    for (const std::string& term : terms_of_concept(text)) {
      if (const std::optional<std::int32_t> form = forms_.find(term)) meanings_[*form].clear();
    }
  }
}

RandomKey SetDrawer::key_of(const Words& words) const {
  return RandomKey(settings_.seed).with("corpus").with(sentence_hash(words));
}

// Empty if the sentence has too few concepts.
std::set<std::string> SetDrawer::draw(const Words& words, int round) const {
  const RandomKey key = key_of(words).with(round);
  std::vector<TermMention> mentions = forms_.mentions(words);
  std::erase_if(mentions, [&](const TermMention& mention) { return meanings_[mention.term].empty(); });
  const std::int64_t size =
      settings_.min_concepts + key.with("size").below(settings_.max_concepts - settings_.min_concepts + 1, 0);
  std::set<std::string> set;
  std::vector<bool> is_taken(words.size());
  for (const std::int64_t index : key.with("order").permutation(std::ssize(mentions))) {
    const auto& [form, begin, end] = mentions[index];
    const std::ranges::subrange place(is_taken.begin() + begin, is_taken.begin() + end);
    if (std::ssize(set) == size || std::ranges::count(place, true) > 0) continue;
    const std::vector<Meaning>& meanings = meanings_[form];
    const std::int64_t point = key.with("meaning").below(meanings.back().weight_up_to_here, index);
    if (set.insert(std::ranges::upper_bound(meanings, point, {}, &Meaning::weight_up_to_here)->concept_text)
            .second)
      std::fill(place.begin(), place.end(), true);
  }
  if (std::ssize(set) < settings_.min_concepts) set.clear();
  return set;
}

bool SetDrawer::offer(std::string_view sentence, const Words& words) {
  const std::int64_t length = std::ssize(words);
  if (length < settings_.min_words || length > settings_.max_words || draw(words, 0).empty()) return false;
  sample_.push_back({key_of(words).with("priority").bits(0), composed(sentence)});
  const std::int64_t wanted = settings_.sets + settings_.dev_sets;
  if (std::ssize(sample_) > 2 * wanted) keep_first(wanted);
  return true;
}

void SetDrawer::keep_first(std::int64_t count) {
  std::ranges::sort(sample_);
  sample_.resize(std::min(count, std::ssize(sample_)));
}

// On rank 0, in the order of their priority.
std::vector<std::string> SetDrawer::gather_sample(Group& group) {
  const std::int64_t wanted = settings_.sets + settings_.dev_sets;
  keep_first(wanted);
  // Bisects for the last priority that is wanted, so that no rank receives more than the sample.
  std::uint64_t last = 0;
  for (std::uint64_t bit = std::uint64_t{1} << 63; bit != 0; bit >>= 1) {
    const auto end = std::ranges::lower_bound(sample_, last | bit, {}, &Sampled::priority);
    if (group.sum(end - sample_.begin()) < wanted) last |= bit;
  }
  std::vector<std::vector<std::uint64_t>> priorities(group.size());
  std::vector<std::string> lines(group.size());
  for (const auto& [priority, sentence] : std::exchange(sample_, {})) {
    if (priority > last) break;
    priorities.front().push_back(priority);
    lines.front().append(sentence).append("\n");
  }
  const std::vector<std::uint64_t> arrived = exchange_values(group, priorities);
  for (const std::string& message : group.exchange(lines)) {
    for (const std::string_view line : pieces_between(message, "\n"))
      sample_.push_back({arrived.at(sample_.size()), std::string(line)});
  }
  keep_first(wanted);
  std::vector<std::string> sentences;
  for (Sampled& sampled : std::exchange(sample_, {})) sentences.push_back(std::move(sampled.sentence));
  return sentences;
}

std::int64_t SetDrawer::write_sets(std::span<const std::string> sentences, std::int64_t wanted,
                                   const std::filesystem::path& file) const {
  std::string lines;
  std::int64_t count = 0;
  for (int round = 0; round < kMostRounds; ++round) {
    for (auto sentence = sentences.begin(); sentence != sentences.end() && count < wanted; ++sentence) {
      note_progress();
      const Words words = words_of(*sentence);
      const std::set<std::string> set = draw(words, round);
      bool is_new = !set.empty();
      for (int earlier = 0; is_new && earlier < round; ++earlier) is_new = draw(words, earlier) != set;
      if (!is_new) continue;
      lines += nlohmann::json{{"concepts", set}, {"sentence", *sentence}}.dump() + '\n';
      ++count;
    }
  }
  if (count > 0) replace_file(file, lines);
  return count;
}

SetDrawer::Counts SetDrawer::write(Group& group, const std::filesystem::path& folder) {
  const std::vector<std::string> sentences = gather_sample(group);
  if (group.rank() != 0) return {};
  remove_path(folder / kDevSetsFile);  // An attempt with other settings may have left one.
  const std::int64_t held = std::min(settings_.dev_sets, std::ssize(sentences) / kSentencesPerDevSet);
  return {write_sets(std::span(sentences).subspan(held), settings_.sets, folder / kSetsFile),
          write_sets(std::span(sentences).first(held), held, folder / kDevSetsFile)};
}

}  // namespace kgtrain
