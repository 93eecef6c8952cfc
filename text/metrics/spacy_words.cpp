#include <unicode/regex.h>

#include <algorithm>
#include <memory>

#include "text/icu_status.h"
#include "text/metrics/words.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

using Text = icu::UnicodeString;

class Pattern {
 public:
  explicit Pattern(const std::string& expression) {
    UErrorCode status = U_ZERO_ERROR;
    matcher_ = std::make_unique<icu::RegexMatcher>(Text::fromUTF8(expression), 0, status);
    check(status);
  }

  struct Span {
    int start = 0;
    int end = 0;
    bool empty() const { return start == end; }
  };

  // The first match that starts at `from` or later; empty if there is none.
  Span find(const Text& text, int from = 0) {
    UErrorCode status = U_ZERO_ERROR;
    const bool found = matcher_->reset(text).find(from, status) != 0;
    const Span span = found ? Span{matcher_->start(status), matcher_->end(status)} : Span{};
    check(status);
    return span;
  }

 private:
  std::unique_ptr<icu::RegexMatcher> matcher_;
};

// spaCy's rules for English, without its addresses, emoticons and rarer abbreviations.
struct Rules {
  const std::string quotes = R"('"`´‘’‚“”„«»)";
  const std::string marks = quotes + R"(…,\:;!?¿¡()\[\]\{\}<>_#*\&)";
  const std::string anywhere = R"(\.\.+|…|\p{So})";

  Pattern whole{
      R"(^(?:[a-z]|[ap]\.m|e\.g|i\.e|vs|[Cc]o|Bros|Corp|Dr|Inc|Jr|Ltd|Mrs?|Ms|Mt|Prof|St)\.$|^['’][sS]$)"};
  // Matches the first of a contraction's two words.
  Pattern contraction{
      R"(^(?i:(?:ai|are|ca|could|did|do|does|had|has|have|is|must|need|sha|should|was|were|wo|would))"
      R"((?=n['’]?t$)|(?:i|you|s?he|it|we|they|who|what|there|that)(?=['’](?:d|ll|m|re|ve)$)|)"
      R"((?:could|might|must|should|would)(?=['’]?ve$)|(?:s?he|that|there|what)(?=s$)|i(?=(?:d|m|ve)$)|)"
      R"((?:you|they)(?=(?:d|ll|re|ve)$)|we(?=(?:d|ve)$)|can(?=not$)|gon(?=na$)|got(?=ta$)))"};
  Pattern prefix{"^(?:" + anywhere + "|[" + marks + R"(§%=—–\p{Sc}]|\+(?!\d)))"};
  Pattern suffix{
      "(?:" + anywhere + "|[" + marks + R"(—–]|['’][sS]|)" +
      R"((?<=\d)(?:[+%\p{Sc}]|[kcm]?m|[km]?g|ft|in|lb|oz|mph|km/h)|(?<=^\d|^1[0-2])[ap]m|(?<=[\d\p{Ll}\p{Lo}%+\-)" +
      marks + R"(]|\p{Lu}\p{Lu})\.)$)"};
  Pattern infix{anywhere + R"(|(?<=\d)[+\-*\^](?=[\d\-])|(?<=[\p{Ll})" + quotes + R"(,])\.(?=[\p{Lu})" +
                quotes + R"(,])|(?<=\p{L}),(?=\p{L})|(?<=[\p{L}\d])(?:-{1,3}|[–—~\:<>=/])(?=\p{L}))"};
};

void add(Words& words, const Text& text, int start, int end) {
  if (start < end) text.tempSubStringBetween(start, end).toUTF8String(words.emplace_back());
}

// `run` has no white space. Splits off its prefixes, then its suffixes, and then splits it at infixes.
void add_spacy_tokens(Words& words, Text run) {
  thread_local Rules rules;
  Words endings;
  while (rules.whole.find(run).empty()) {
    if (const auto first = rules.contraction.find(run); !first.empty()) {
      add(words, run, 0, first.end);
      run.remove(0, first.end);
      break;
    }
    if (const auto prefix = rules.prefix.find(run); !prefix.empty()) {
      add(words, run, 0, prefix.end);
      run.remove(0, prefix.end);
    } else if (const auto suffix = rules.suffix.find(run); !suffix.empty()) {
      add(endings, run, suffix.start, suffix.end);
      run.truncate(suffix.start);
    } else {
      break;
    }
  }
  int done = 0;
  for (Pattern::Span infix; !(infix = rules.infix.find(run, done)).empty(); done = infix.end) {
    add(words, run, done, infix.start);
    add(words, run, infix.start, infix.end);
  }
  add(words, run, done, run.length());
  words.insert(words.end(), endings.rbegin(), endings.rend());
}

}  // namespace

Words spacy_words(std::string_view text) {
  Words words;
  for (const std::string_view run : split_words(text)) add_spacy_tokens(words, Text::fromUTF8(run));
  return words;
}

}  // namespace kgtrain
