#include "text/tokenizers/pre_tokenizers.h"

#include <fmt/format.h>

#include <map>

#include "text/tokenizers/byte_level.h"
#include "text/tokenizers/metaspace.h"
#include "text/tokenizers/text_pattern.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

// What becomes of the delimiters.
enum class Delimiters { kRemoved, kIsolated, kMergedWithPrevious, kMergedWithNext, kContiguous };

struct SplitWords {
  struct Span {
    std::string_view text;
    bool is_delimiter = false;
  };

  TextPattern pattern;
  Delimiters delimiters = Delimiters::kIsolated;
  bool invert = false;  // The delimiters are what lies between the matches.

  std::vector<Span> spans(std::string_view text) const {
    std::vector<Span> all;
    std::string_view::const_iterator done = text.begin();
    for (const std::string_view match : pattern(text)) {
      if (match.begin() != done) all.push_back({{done, match.begin()}, invert});
      all.push_back({match, !invert});
      done = match.end();
    }
    if (done != text.end()) all.push_back({{done, text.end()}, invert});
    return all;
  }

  bool joins(const Span& before, const Span& after) const {
    if (delimiters == Delimiters::kContiguous) return before.is_delimiter == after.is_delimiter;
    if (delimiters == Delimiters::kMergedWithPrevious) return !before.is_delimiter && after.is_delimiter;
    return delimiters == Delimiters::kMergedWithNext && before.is_delimiter && !after.is_delimiter;
  }

  void operator()(const TextPiece& piece, std::vector<TextPiece>& words) const {
    const std::vector<Span> all = spans(piece.text);
    for (std::size_t first = 0, end = 1; first < all.size(); first = end++) {
      while (end < all.size() && joins(all[end - 1], all[end])) ++end;
      const std::string_view word(all[first].text.begin(), all[end - 1].text.end());
      if (word.empty() || (delimiters == Delimiters::kRemoved && all[first].is_delimiter)) continue;
      words.push_back({std::string(word), piece.opens_text && word.data() == piece.text.data()});
    }
  }
};

TextPattern each_character(bool (Character::*is_match)() const) {
  return [is_match](std::string_view text) {
    std::vector<std::string_view> matches;
    for (const Character& character : characters(text)) {
      if ((character.*is_match)()) matches.push_back(character.bytes);
    }
    return matches;
  };
}

SplitWords read_split(const TokenizerPart& part) {
  static const std::map<std::string, Delimiters> kBehaviours{
      {"Removed", Delimiters::kRemoved},
      {"Isolated", Delimiters::kIsolated},
      {"MergedWithPrevious", Delimiters::kMergedWithPrevious},
      {"MergedWithNext", Delimiters::kMergedWithNext},
      {"Contiguous", Delimiters::kContiguous}};
  const std::string behaviour = part["behavior"].text();
  if (!kBehaviours.contains(behaviour)) part.unsupported(fmt::format("the behavior '{}'", behaviour));
  return {read_pattern(part["pattern"]), kBehaviours.at(behaviour), part["invert"].flag(false)};
}

PreTokenizer mark_spaces(const Metaspace& space, bool split) {
  return [space, split, blank = literal_pattern(" "),
          at_marks = SplitWords{literal_pattern(space.mark), Delimiters::kMergedWithNext}](
             const TextPiece& piece, std::vector<TextPiece>& words) {
    TextPiece marked{replaced(piece.text, blank, space.mark), piece.opens_text};
    const bool prepends = space.prepend == Metaspace::Prepend::kAlways ||
                          (space.prepend == Metaspace::Prepend::kFirst && piece.opens_text);
    if (prepends && !marked.text.starts_with(space.mark)) marked.text.insert(0, space.mark);
    if (split) return at_marks(marked, words);
    words.push_back(std::move(marked));
  };
}

PreTokenizer pre_tokenizers_in_turn(const TokenizerPart& list) {
  std::vector<PreTokenizer> steps;
  for (const TokenizerPart& item : list.items()) steps.push_back(read_pre_tokenizer(item));
  return [steps = std::move(steps)](const TextPiece& piece, std::vector<TextPiece>& words) {
    std::vector<TextPiece> pieces{piece};
    for (const PreTokenizer& step : steps) {
      for (const TextPiece& coarse : std::exchange(pieces, {})) step(coarse, pieces);
    }
    std::ranges::move(pieces, std::back_inserter(words));
  };
}

}  // namespace

PreTokenizer read_pre_tokenizer(const TokenizerPart& part) {
  const std::string type = part["type"].text();
  if (type == "Sequence") return pre_tokenizers_in_turn(part["pretokenizers"]);
  if (type == "Split") return read_split(part);
  if (type == "ByteLevel")
    return ByteLevelWords{part["add_prefix_space"].flag(true), part["use_regex"].flag(true)};
  if (type == "Metaspace") return mark_spaces(Metaspace(part), part["split"].flag(true));
  if (type == "WhitespaceSplit")
    return SplitWords{each_character(&Character::is_space), Delimiters::kRemoved};
  if (type == "Digits") {
    return SplitWords{each_character(&Character::is_number), part["individual_digits"].flag(false)
                                                                 ? Delimiters::kIsolated
                                                                 : Delimiters::kContiguous};
  }
  part.unsupported(fmt::format("the pre-tokenizer '{}'", type));
}

}  // namespace kgtrain
