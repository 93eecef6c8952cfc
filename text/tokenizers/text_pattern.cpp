#include "text/tokenizers/text_pattern.h"

#include <fmt/format.h>
#include <unicode/regex.h>

#include <memory>

#include "text/icu_status.h"

namespace kgtrain {
namespace {

struct RegexMatches {
  std::shared_ptr<const icu::RegexPattern> pattern;
  std::filesystem::path file;

  std::vector<std::string_view> operator()(std::string_view text) const {
    UErrorCode status = U_ZERO_ERROR;
    const icu::LocalUTextPointer utf8(
        utext_openUTF8(nullptr, text.data(), static_cast<std::int64_t>(text.size()), &status));
    const std::unique_ptr<icu::RegexMatcher> matcher(pattern->matcher(status));
    check(status);
    matcher->reset(utf8.getAlias());
    // In units of 10,000 steps. Published patterns take a few dozen steps a character.
    matcher->setTimeLimit(static_cast<std::int32_t>(100 + text.size() / 8), status);
    std::vector<std::string_view> matches;
    while (matcher->find(status) != 0) {
      const std::int64_t start = matcher->start64(status);
      matches.push_back(text.substr(start, matcher->end64(status) - start));
    }
    if (U_FAILURE(status)) {
      throw InputError({{file},
                        fmt::format("a regular expression is too slow on a text of {} bytes ({})",
                                    text.size(), u_errorName(status)),
                        "shorten the text, or use a model with another tokenizer"});
    }
    return matches;
  }
};

}  // namespace

TextPattern literal_pattern(const std::string& literal) {
  return [literal](std::string_view text) {
    std::vector<std::string_view> matches;
    for (std::size_t at = text.find(literal); at != std::string_view::npos;
         at = text.find(literal, at + literal.size()))
      matches.push_back(text.substr(at, literal.size()));
    return matches;
  };
}

TextPattern read_pattern(const TokenizerPart& part) {
  if (part["Regex"].is_null()) {
    if (part["String"].text().empty()) part["String"].reject("is empty");
    return literal_pattern(part["String"].text());
  }
  const std::string source = part["Regex"].text();
  // The file is written for Oniguruma, where these mean something else.
  for (std::size_t at = source.find('\\'); at != std::string::npos; at = source.find('\\', at + 2)) {
    if (at + 1 < source.size() && std::string_view("hHvK").find(source[at + 1]) != std::string_view::npos)
      part.unsupported(source.substr(at, 2) + " in a regular expression");
  }
  UErrorCode status = U_ZERO_ERROR;
  std::shared_ptr<const icu::RegexPattern> pattern(icu::RegexPattern::compile(
      icu::UnicodeString::fromUTF8(source),
      UREGEX_MULTILINE | UREGEX_UNIX_LINES | UREGEX_ERROR_ON_UNKNOWN_ESCAPES, status));
  if (U_FAILURE(status))
    part.unsupported(fmt::format("the regular expression '{}', for {},", source, u_errorName(status)));
  return RegexMatches{std::move(pattern), part.file()};
}

std::string replaced(std::string_view text, const TextPattern& pattern, std::string_view replacement) {
  std::string result;
  std::string_view::const_iterator done = text.begin();
  for (const std::string_view match : pattern(text)) {
    result.append(done, match.begin()).append(replacement);
    done = match.end();
  }
  return result.append(done, text.end());
}

}  // namespace kgtrain
