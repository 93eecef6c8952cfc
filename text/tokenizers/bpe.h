#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "text/tokenizers/token_table.h"

namespace kgtrain {

// Byte-pair encoding. A character that has no token becomes its bytes' tokens, or else the unknown token, or
// else nothing.
class Bpe {
 public:
  struct Options {
    std::optional<int> unknown;
    bool fuse_unknown = false;  // A run of unknown characters is one token.
    bool byte_fallback = false;
    bool whole_words_first = false;  // A word that is a token needs no merges.
  };

  Bpe(std::shared_ptr<const TokenTable> tokens, const Options& options)
      : tokens_(std::move(tokens)), options_(options) {}

  // In order of rank. False if the vocabulary lacks one of the three tokens.
  bool add_merge(std::string_view left, std::string_view right);

  void operator()(std::string_view word, TokenIds& ids) const;

 private:
  struct Merge {
    int rank;
    int result;
  };

  static std::int64_t pair_key(std::int64_t left, std::int64_t right) {
    return left * TokenTable::kIdLimit + right;
  }

  TokenIds unmerged(std::string_view word) const;

  std::shared_ptr<const TokenTable> tokens_;
  Options options_;
  std::unordered_map<std::int64_t, Merge> merges_;
  int next_rank_ = 0;
};

}  // namespace kgtrain
