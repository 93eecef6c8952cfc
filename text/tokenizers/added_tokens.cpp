#include "text/tokenizers/added_tokens.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "base/io/json_input.h"

namespace kgtrain {
namespace {

// `where` is blamed if the token or its id is taken. The first listing of a token decides how it is matched.
void add_token(const AddedToken& token, bool special, const TokenizerPart& where, TokenizerSteps& steps) {
  TokenTable& tokens = *steps.tokens;
  if (const int id = tokens.find(token.content).value_or(token.id); id != token.id)
    where.reject(fmt::format("gives '{}' the id {}, but it has the id {}", token.content, token.id, id));
  if (!tokens.add(token.content, token.id))
    where.reject(fmt::format("gives '{}' the id {}, which is another token's", token.content, token.id));
  if (special) tokens.make_special(token.id);
  if (tokens.is_special(token.id)) {
    std::erase_if(steps.added, [&](const AddedToken& other) { return other.id == token.id; });
  } else if (std::ranges::count(steps.added, token.id, &AddedToken::id) == 0) {
    steps.added.push_back(token);
  }
}

void add_described_token(const TokenizerPart& entry, int id, TokenizerSteps& steps) {
  add_token({.content = entry["content"].text(),
             .id = id,
             .normalised = entry["normalized"].flag(true),
             .single_word = entry["single_word"].flag(false),
             .takes_space_before = entry["lstrip"].flag(false),
             .takes_space_after = entry["rstrip"].flag(false)},
            entry["special"].flag(false), entry, steps);
}

// The values of keys such as `eos_token` and `additional_special_tokens`.
void collect_special_names(const nlohmann::json& file, std::set<std::string>& names) {
  for (const auto& [key, value] : file.items()) {
    if (!key.ends_with("_token") && !key.ends_with("_special_tokens")) continue;
    for (const nlohmann::json& token : value.contains("content") ? nlohmann::json::array({value}) : value) {
      const nlohmann::json& name = token.contains("content") ? token["content"] : token;
      if (name.is_string()) names.insert(name.get<std::string>());
    }
  }
}

}  // namespace

nlohmann::json read_optional_json(const std::filesystem::path& file) {
  return std::filesystem::exists(file) ? read_json_object(file) : nlohmann::json::object();
}

void read_added_tokens(const TokenizerPart& list, TokenizerSteps& steps) {
  for (const TokenizerPart& entry : list.items())
    add_described_token(entry, entry["id"].whole_number(), steps);
}

void read_added_tokens_beside(const std::filesystem::path& folder, TokenizerSteps& steps) {
  const std::filesystem::path config_file = folder / "tokenizer_config.json";
  const nlohmann::json config = read_optional_json(config_file);
  for (const auto& [key, entry] : TokenizerPart(config_file, config)["added_tokens_decoder"].members()) {
    int id = -1;
    const bool is_number =
        std::from_chars(key.data(), key.data() + key.size(), id).ptr == key.data() + key.size();
    if (!is_number || id < 0 || id >= TokenTable::kIdLimit) entry.reject("is not listed under an id");
    add_described_token(entry, id, steps);
  }

  std::set<std::string> special;
  collect_special_names(config, special);
  collect_special_names(read_optional_json(folder / "special_tokens_map.json"), special);
  const std::filesystem::path list_file = folder / "added_tokens.json";
  const nlohmann::json list = read_optional_json(list_file);
  for (const auto& [content, id] : TokenizerPart(list_file, list).members()) {
    // T5's sentinels are special whether or not a file says so.
    add_token({content, id.whole_number()}, special.contains(content) || content.starts_with("<extra_id_"),
              id, steps);
  }
}

}  // namespace kgtrain
