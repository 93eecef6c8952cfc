#include "text/triples/spelling.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "text/tokenizers/escapes.h"
#include "text/triples/canonical.h"
#include "text/triples/linearise.h"
#include "text/triples/stand_ins.h"

namespace kgtrain {

Spelling::Spelling(SpellingScheme scheme, const Tokenizer& tokenizer, const Triples& triples,
                   std::string_view text)
    : scheme_(scheme), tokenizer_(tokenizer), triples_(triples) {
  if (scheme == SpellingScheme::kLossy || triples.empty()) return;
  std::vector<std::string> fields;
  for (const Triple& triple : triples) std::ranges::move(words_of(triple), std::back_inserter(fields));
  const std::string graph = fmt::to_string(fmt::join(fields, " ; "));
  graph_is_plain_ = can_write(tokenizer, graph);
  if (!graph_is_plain_) stand_ins_ = choose_stand_ins(tokenizer, graph, text);
}

std::string Spelling::write(std::string_view text) const {
  if (scheme_ == SpellingScheme::kExact) return escaped(tokenizer_, replace_words(text, stand_ins_));
  return triples_.empty() ? std::string(text) : fold_to_ascii(text);
}

std::string Spelling::read(std::string_view written) const {
  if (scheme_ == SpellingScheme::kExact) return replace_words(unescaped(written), inverted(stand_ins_));
  return restore_spelling(written, triples_);
}

std::string Spelling::source() const {
  if (scheme_ == SpellingScheme::kLossy) return fold_to_ascii(linearise(triples_));
  if (graph_is_plain_) return linearise(triples_);
  return linearise(triples_, [this](std::string_view words) { return write(words); });
}

TokenIds Spelling::source_tokens(const std::string& suffix) const {
  const auto is_special = [&](std::string_view marker) {
    const std::optional<std::int64_t> id = tokenizer_.find(marker);
    return id && tokenizer_.decode({&*id, 1}).empty();
  };
  if (scheme_ == SpellingScheme::kLossy || !std::ranges::all_of(kTripleMarkers, is_special))
    return tokenizer_.encode(source() + suffix);
  TokenIds tokens;
  const auto append = [&](const std::string& text) {
    std::ranges::copy(tokenizer_.encode(text), std::back_inserter(tokens));
  };
  std::string before = linearise({});
  for (const Triple& triple : triples_) {
    const std::array<std::string, 3> words = words_of(triple);
    for (std::size_t role = 0; role < words.size(); ++role) {
      append(before + " ");
      tokens.push_back(tokenizer_.find(kTripleMarkers[role]).value_or(0));
      before = " " + write(words[role]);
    }
  }
  append(before + suffix);
  return tokens;
}

}  // namespace kgtrain
