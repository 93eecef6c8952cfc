#include "inference/completion.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "base/log.h"
#include "text/triples/mentions.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

bool is_complete(const GeneratedText& candidate) { return candidate.missing.empty(); }

// The inputs that are searched again.
class SecondSearch {
 public:
  explicit SecondSearch(const Completion& completion) : completion_(completion) {}

  void add(std::size_t place, RequiredWords words, const Location& origin, const char* kind) {
    const std::int64_t least = (completion_.model.start_token ? 1 : 0) + words.at_start().tokens_needed + 1;
    if (least > completion_.most_tokens) {
      throw InputError(
          {origin,
           fmt::format("a text with these {} has at least {} tokens, and the limit is {}", kind, least,
                       completion_.most_tokens),
           fmt::format("raise {}, or split the input", completion_.request.name_of("max_tokens"))});
    }
    places_.push_back(place);
    examples_.push_back(completion_.examples[place]);
    required_.push_back(std::move(words));
  }

  std::size_t size() const { return places_.size(); }

  void run(const std::function<void(std::size_t place, std::vector<GeneratedText>& found)>& take) const {
    std::vector<Generation> generations = completion_.search(examples_, required_);
    for (std::size_t i = 0; i < places_.size(); ++i) take(places_[i], generations[i].candidates);
  }

 private:
  const Completion& completion_;
  std::vector<std::size_t> places_;
  std::vector<Example> examples_;
  std::vector<RequiredWords> required_;
};

// Its labels, as the model writes them. WebNLG puts quotes around literals, and its texts do not.
RequiredWords::Value forms_of(const std::string& entity, const Spelling& spelling) {
  const bool is_quoted = entity.size() > 2 && entity.starts_with('"') && entity.ends_with('"');
  std::set<std::string> forms;
  for (const std::string& label : labels_of(is_quoted ? entity.substr(1, entity.size() - 2) : entity)) {
    if (names_entity(label, entity)) forms.insert(spelling.write(trimmed(label)));
    for (const std::string& date : date_in_words(label)) forms.insert(date);
  }
  if (forms.empty()) forms.insert(spelling.write(entity));
  return {{forms.begin(), forms.end()}};
}

}  // namespace

void Completion::of_concepts(const std::vector<ConceptSet>& sets,
                             std::vector<Generation>& generations) const {
  const Spelling spelling = encoder.spelling();
  SecondSearch again(*this);
  for (std::size_t i = 0; i < sets.size(); ++i) {
    std::vector<std::string> written;
    for (const std::string& word : sets[i].concepts) written.push_back(spelling.write(word));
    RequiredWords words(written, tokenizer, ends_word);
    std::vector<GeneratedText>& candidates = generations[i].candidates;
    std::erase_if(candidates, std::not_fn(is_complete));
    std::ranges::stable_sort(candidates, std::greater{}, [&](const GeneratedText& candidate) {
      return words.count_met(std::span(candidate.found.tokens).subspan(model.start_token ? 1 : 0));
    });
    if (std::ssize(candidates) < request.n_best) again.add(i, std::move(words), sets[i].origin, "concepts");
  }
  log_info(fmt::format("{} of {} distinct sets need constrained search", again.size(), sets.size()));
  again.run([&](std::size_t place, std::vector<GeneratedText>& found) {
    read_candidates(found, spelling, sets[place]);
    generations[place].candidates = std::move(found);
  });
}

// Only the values that a text has left out are required, until the last round. So the model may still write
// the others its own way, such as a date in words.
void Completion::of_values(const std::vector<GraphEntry>& graphs,
                           std::vector<Generation>& generations) const {
  constexpr int kRounds = 4;
  std::vector<std::set<std::string>> required(graphs.size());
  for (int round = 1; round <= kRounds; ++round) {
    SecondSearch again(*this);
    for (std::size_t i = 0; i < graphs.size(); ++i) {
      std::vector<GeneratedText>& candidates = generations[i].candidates;
      const auto incomplete = std::ranges::stable_partition(candidates, is_complete).begin();
      if (incomplete - candidates.begin() >= request.n_best) continue;
      const Spelling spelling = encoder.spelling(generations[i].plan);
      std::vector<RequiredWords::Value> values;
      const bool requires_all = round == kRounds || incomplete == candidates.end();
      for (const std::string& entity : requires_all ? entities_of(generations[i].plan) : incomplete->missing)
        required[i].insert(entity);
      for (const std::string& entity : required[i]) values.push_back(forms_of(entity, spelling));
      if (std::ssize(values) > RequiredWords::kMost) {
        throw InputError({graphs[i].origin,
                          fmt::format("{} values would be required, and the limit is {}", values.size(),
                                      RequiredWords::kMost),
                          "split the graph, as `kgtrain describe` does"});
      }
      again.add(i, RequiredWords(values, tokenizer, ends_word), graphs[i].origin, "values");
    }
    if (again.size() == 0) return;
    log_info(
        fmt::format("{} of {} graphs need constrained search, round {}", again.size(), graphs.size(), round));
    again.run([&](std::size_t place, std::vector<GeneratedText>& found) {
      Generation& generation = generations[place];
      read_candidates(found, encoder.spelling(generation.plan), generation.plan);
      std::ranges::stable_partition(found, is_complete);
      generation.candidates = std::move(found);
    });
  }
}

}  // namespace kgtrain
