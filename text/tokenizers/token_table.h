#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "text/tokenizers/tokenizer.h"

namespace kgtrain {

// The tokens that a subword model may give for a text, by their spelling in the tokenizer's file.
class Subwords {
 public:
  void add(const std::string& token, int id) { ids_[token] = id; }
  void remove(const std::string& token) { ids_.erase(token); }

  std::optional<int> find(std::string_view token) const;
  // Appends a token such as <0xE2> for each byte. False, with nothing appended, if one is missing.
  bool append_bytes(std::string_view bytes, TokenIds& ids) const;

 private:
  std::unordered_map<std::string, int> ids_;
};

// Every token of a tokenizer.
class TokenTable {
 public:
  static constexpr int kIdLimit = 1 << 24;

  // False if the id is another token's.
  bool add(const std::string& token, int id);
  // Text never gives this token, and decoding leaves it out.
  void make_special(int id);

  std::optional<int> find(std::string_view token) const { return all_.find(token); }
  bool is_special(int id) const { return special_[id]; }
  // Null for a special token, and for an id that no token has.
  const std::string* text_of(std::int64_t id) const;
  std::int64_t size() const { return std::ssize(special_); }

  // Ends the subword model's tokens: those added afterwards are matched whole.
  void close_subwords() { subwords_ = all_; }
  // Without the special ones.
  const Subwords& subwords() const { return subwords_; }

 private:
  Subwords all_;
  Subwords subwords_;
  std::unordered_map<std::int64_t, std::string> tokens_;
  std::vector<bool> special_;  // By id.
};

}  // namespace kgtrain
