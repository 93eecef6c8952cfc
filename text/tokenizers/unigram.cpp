#include "text/tokenizers/unigram.h"

#include <algorithm>
#include <ranges>

#include "text/unicode.h"

namespace kgtrain {

Unigram::Unigram(std::shared_ptr<const TokenTable> tokens, const std::vector<double>& scores, int unknown,
                 bool byte_fallback)
    : tokens_(std::move(tokens)), byte_fallback_(byte_fallback) {
  constexpr double kUnknownPenalty = 10;
  unknown_ = {unknown, std::ranges::min(scores) - kUnknownPenalty};
  for (int id = 0; id < std::ssize(scores); ++id) {
    if (id == unknown || tokens_->text_of(id) == nullptr) continue;
    const std::string_view text = *tokens_->text_of(id);
    for (std::size_t length = 1; length < text.size(); ++length) pieces_.try_emplace(text.substr(0, length));
    pieces_[text] = {id, scores[id]};
  }
}

void Unigram::operator()(std::string_view word, TokenIds& ids) const {
  const std::vector<Split> best = best_splits(word);
  std::vector<std::pair<int, std::string_view>> backwards;
  for (std::size_t end = word.size(); end > 0;) {
    const int id = best[end].id;
    std::size_t start = best[end].start;
    while (id == unknown_.id && start > 0 && best[start].id == id) start = best[start].start;
    backwards.emplace_back(id, word.substr(start, end - start));
    end = start;
  }
  for (const auto& [id, text] : std::views::reverse(backwards)) {
    if (id != unknown_.id || !byte_fallback_ || !tokens_->subwords().append_bytes(text, ids))
      ids.push_back(id);
  }
}

// SentencePiece's own search sums in fp32, so rounding decides between equally likely splits of "0000000".
// Exact sums, with ties going to the longer last piece, give Transformers' ids.
std::vector<Unigram::Split> Unigram::best_splits(std::string_view text) const {
  std::vector<Split> best(text.size() + 1);
  best[0].score = 0;
  std::size_t start = 0;
  const auto offer = [&](std::size_t length, const Piece& piece) {
    const double score = best[start].score + piece.score;
    Split& split = best[start + length];
    if (split.id < 0 || score > split.score) split = {score, start, piece.id};
  };
  for (const Character& character : characters(text)) {
    bool is_known = false;
    for (std::size_t length = character.bytes.size(); start + length <= text.size(); ++length) {
      const auto entry = pieces_.find(text.substr(start, length));
      if (entry == pieces_.end()) break;
      if (entry->second.id < 0 || tokens_->is_special(entry->second.id)) continue;
      offer(length, entry->second);
      is_known = is_known || length == character.bytes.size();
    }
    if (!is_known) offer(character.bytes.size(), unknown_);
    start += character.bytes.size();
  }
  return best;
}

}  // namespace kgtrain
