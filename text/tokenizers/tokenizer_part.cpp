#include "text/tokenizers/tokenizer_part.h"

#include <fmt/format.h>

#include "text/tokenizers/token_table.h"

namespace kgtrain {

void TokenizerPart::reject(const std::string& cause) const {
  throw InputError({{*file_},
                    fmt::format("`{}` {}", place_, cause),
                    "use the tokenizer's files that were published together, or that save_pretrained wrote"});
}

void TokenizerPart::unsupported(const std::string& what) const {
  throw InputError({{*file_},
                    fmt::format("{} is not supported (at `{}`)", what, place_),
                    "use a model with another tokenizer"});
}

void TokenizerPart::require(bool holds, const char* kind) const {
  if (!holds) reject(is_null() ? "is missing" : fmt::format("is not {}", kind));
}

TokenizerPart TokenizerPart::child(const nlohmann::json& value, const std::string& step) const {
  TokenizerPart part(*file_, value);
  part.place_ = place_.empty() ? step.substr(1) : place_ + step;
  return part;
}

TokenizerPart TokenizerPart::operator[](const std::string& key) const {
  static const nlohmann::json kAbsent;
  require(value_->is_object(), "an object");
  return child(value_->contains(key) ? value_->at(key) : kAbsent, "." + key);
}

std::vector<TokenizerPart> TokenizerPart::items() const {
  require(is_null() || value_->is_array(), "a list");
  std::vector<TokenizerPart> parts;
  for (const nlohmann::json& item : *value_) parts.push_back(child(item, fmt::format("[{}]", parts.size())));
  return parts;
}

std::vector<std::pair<std::string, TokenizerPart>> TokenizerPart::members() const {
  require(is_null() || value_->is_object(), "an object");
  std::vector<std::pair<std::string, TokenizerPart>> parts;
  for (const auto& [key, value] : value_->items()) parts.emplace_back(key, child(value, "." + key));
  return parts;
}

std::string TokenizerPart::text(const std::optional<std::string>& fallback) const {
  if (is_null() && fallback) return *fallback;
  require(value_->is_string(), "a string");
  return value_->get<std::string>();
}

bool TokenizerPart::flag(bool fallback) const {
  if (is_null()) return fallback;
  require(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

double TokenizerPart::number() const {
  require(value_->is_number(), "a number");
  return value_->get<double>();
}

int TokenizerPart::whole_number() const {
  require(value_->is_number_unsigned() && value_->get<std::uint64_t>() < TokenTable::kIdLimit,
          "a whole number below 2^24");
  return value_->get<int>();
}

}  // namespace kgtrain
