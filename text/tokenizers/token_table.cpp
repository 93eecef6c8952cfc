#include "text/tokenizers/token_table.h"

#include <fmt/format.h>

#include <algorithm>

namespace kgtrain {

std::optional<int> Subwords::find(std::string_view token) const {
  const auto entry = ids_.find(std::string(token));
  return entry == ids_.end() ? std::nullopt : std::optional(entry->second);
}

bool Subwords::append_bytes(std::string_view bytes, TokenIds& ids) const {
  const std::size_t before = ids.size();
  for (const unsigned char byte : bytes) {
    const std::optional<int> id = find(fmt::format("<0x{:02X}>", byte));
    if (!id) {
      ids.resize(before);
      return false;
    }
    ids.push_back(*id);
  }
  return true;
}

bool TokenTable::add(const std::string& token, int id) {
  if (tokens_.try_emplace(id, token).first->second != token) return false;
  all_.add(token, id);
  special_.resize(std::max<std::size_t>(special_.size(), id + 1));
  return true;
}

void TokenTable::make_special(int id) {
  special_[id] = true;
  subwords_.remove(tokens_.at(id));
}

const std::string* TokenTable::text_of(std::int64_t id) const {
  const auto entry = tokens_.find(id);
  return entry == tokens_.end() || special_[id] ? nullptr : &entry->second;
}

}  // namespace kgtrain
