#pragma once

#include <limits>
#include <memory>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "text/tokenizers/token_table.h"

namespace kgtrain {

// SentencePiece's unigram model: a word's likeliest split. A run of characters that have no piece becomes its
// bytes' tokens, or else the unknown token.
class Unigram {
 public:
  // `scores` are the log probabilities of the tokens, by id.
  Unigram(std::shared_ptr<const TokenTable> tokens, const std::vector<double>& scores, int unknown,
          bool byte_fallback);

  void operator()(std::string_view word, TokenIds& ids) const;

 private:
  struct Piece {
    int id = -1;  // For text that is only the start of longer pieces.
    double score = 0;
  };

  // The likeliest split of the text up to some byte, by its last piece.
  struct Split {
    double score = -std::numeric_limits<double>::infinity();
    std::size_t start = 0;
    int id = -1;
  };

  std::vector<Split> best_splits(std::string_view text) const;

  std::shared_ptr<const TokenTable> tokens_;
  std::unordered_map<std::string_view, Piece> pieces_;  // The table owns the keys.
  Piece unknown_;
  bool byte_fallback_;
};

}  // namespace kgtrain
