#include "text/triples/spelling_report.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <set>

#include "base/io/utf8.h"
#include "base/log.h"
#include "text/tokenizers/escapes.h"
#include "text/triples/canonical.h"
#include "text/triples/linearise.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

class SpellingReport {
 public:
  SpellingReport(SpellingScheme scheme, const Tokenizer& tokenizer)
      : scheme_(scheme),
        tokenizer_(tokenizer),
        is_exact_(scheme == SpellingScheme::kExact && can_escape(tokenizer)) {}

  void add(const std::string& text, const Triples& triples, const Location& origin) {
    file_ = origin.file;
    if (is_exact_) {
      for (const Character& character : characters(text)) {
        if (!character.is_space()) ++characters_[character.code];
      }
      return;
    }
    if (fold_to_ascii(text) == text && can_write(tokenizer_, text)) return;
    const Spelling spelling(scheme_, tokenizer_, triples, text);
    const std::string back =
        on_one_line(spelling.read(tokenizer_.decode(tokenizer_.encode(spelling.write(text)))));
    if (back == on_one_line(text) || !lost_.insert(text).second || lost_.size() > 1) return;
    first_loss_ = {origin, fmt::format("'{}' can only come back as '{}'", text, back)};
  }

  void log() const { is_exact_ ? log_lacking_characters() : log_losses(); }

 private:
  void log_losses() const {
    if (lost_.empty()) return;
    log_warning(describe(
        {first_loss_.where,
         fmt::format("{} (names and texts that lose something: {})", first_loss_.cause, lost_.size()),
         scheme_ == SpellingScheme::kLossy
             ? "version 0.1 began this model, so train it again with --redo to keep all text"
             : "use a model whose tokenizer has &, #, ; and the digits"}));
  }

  void log_lacking_characters() const {
    constexpr std::size_t kShown = 8;
    constexpr double kCostlyShare = 0.05;
    std::multimap<std::int64_t, std::string, std::greater<>> by_count;
    std::int64_t all = 0;
    std::int64_t lacking = 0;
    for (const auto& [code, count] : characters_) {
      std::string character;
      append_utf8(character, code);
      all += count;
      if (can_write(tokenizer_, character)) continue;
      lacking += count;
      by_count.emplace(count, character);
    }
    if (lacking == 0) return;
    std::vector<std::string_view> shown;
    for (const auto& [count, character] : by_count) {
      if (shown.size() < kShown) shown.push_back(character);
    }
    const std::string message =
        fmt::format("{}: characters that the tokenizer lacks, kept by stand-ins and escapes: {} of {} ({})",
                    file_.string(), lacking, all, fmt::join(shown, " "));
    if (static_cast<double>(lacking) < kCostlyShare * static_cast<double>(all)) return log_info(message);
    log_warning(message +
                "; an escape takes about five tokens, so a model for this script will be faster and better");
  }

  SpellingScheme scheme_;
  const Tokenizer& tokenizer_;
  bool is_exact_;
  std::filesystem::path file_;
  std::map<char32_t, std::int64_t> characters_;
  std::set<std::string> lost_;
  ErrorDetails first_loss_;
};

}  // namespace

void report_spelling(SpellingScheme scheme, const Tokenizer& tokenizer,
                     const std::vector<GraphEntry>& graphs) {
  SpellingReport report(scheme, tokenizer);
  for (const GraphEntry& graph : graphs) {
    for (const Triple& triple : graph.triples) {
      for (const std::string& words : words_of(triple)) report.add(words, graph.triples, graph.origin);
    }
    for (const Verbalisation& text : graph.texts) report.add(text.text, graph.triples, graph.origin);
  }
  report.log();
}

void report_spelling(SpellingScheme scheme, const Tokenizer& tokenizer, const std::vector<ConceptSet>& sets) {
  SpellingReport report(scheme, tokenizer);
  for (const ConceptSet& set : sets) {
    for (const std::string& word : set.concepts) report.add(word, {}, set.origin);
    for (const std::string& sentence : set.sentences) report.add(sentence, {}, set.origin);
  }
  report.log();
}

}  // namespace kgtrain
