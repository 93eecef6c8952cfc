#pragma once

#include <nlohmann/json.hpp>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "base/error.h"

namespace kgtrain {

// A value in one of a tokenizer's JSON files. A missing or impossible one is an InputError that names its
// place, such as `pre_tokenizer.pretokenizers[0].pattern`. The file's JSON must outlive its parts.
class TokenizerPart {
 public:
  TokenizerPart(const std::filesystem::path& file, const nlohmann::json& value)
      : file_(&file), value_(&value) {}

  [[noreturn]] void reject(const std::string& cause) const;
  // For what the format allows and we lack: "the normalizer 'Lowercase'".
  [[noreturn]] void unsupported(const std::string& what) const;

  bool is_null() const { return value_->is_null(); }
  const nlohmann::json& json() const { return *value_; }
  const std::filesystem::path& file() const { return *file_; }

  // Null if the key is absent.
  TokenizerPart operator[](const std::string& key) const;
  // Of a list; null has none.
  std::vector<TokenizerPart> items() const;
  // Of an object; null has none.
  std::vector<std::pair<std::string, TokenizerPart>> members() const;

  std::string text(const std::optional<std::string>& fallback = std::nullopt) const;
  bool flag(bool fallback) const;
  double number() const;
  // An id or a count.
  int whole_number() const;

 private:
  TokenizerPart child(const nlohmann::json& value, const std::string& step) const;
  void require(bool holds, const char* kind) const;

  const std::filesystem::path* file_;
  const nlohmann::json* value_;
  std::string place_;
};

}  // namespace kgtrain
