#include "hub/hub.h"

#include <algorithm>

#include "base/error.h"
#include "base/files.h"
#include "hub/hub_repository.h"
#include "hub/weights/weight_index.h"
#include "text/unicode.h"

namespace kgtrain {
namespace {

void fetch_tokenizer(HubRepository& repository) {
  const std::vector<std::string> forms{"tokenizer.json", "spiece.model", "vocab.json"};
  // The optional files come first and are asked for only then, since a cached model needs no network.
  const auto is_cached = [&](const std::string& file) {
    return std::filesystem::exists(repository.folder() / file);
  };
  if (std::ranges::none_of(forms, is_cached)) {
    for (const char* file : {"tokenizer_config.json", "special_tokens_map.json", "added_tokens.json"})
      repository.fetch_if_any(file);
  }
  if (repository.fetch_one_of(forms) == "vocab.json") repository.fetch_one_of({"merges.txt"});
}

}  // namespace

std::filesystem::path find_model(const std::string& name, ModelFiles files, Downloads downloads) {
  if (std::filesystem::is_directory(name)) return name;
  if (std::filesystem::exists(name)) {
    throw InputError({{name}, "this is a file", "give the folder that holds config.json"});
  }
  HubRepository repository(name, downloads);
  repository.fetch_one_of({"config.json"});
  if (files == ModelFiles::kConfig) return repository.folder();
  fetch_tokenizer(repository);
  if (files == ModelFiles::kAll) {
    const std::string weights = repository.fetch_one_of(weight_file_names());
    for (const std::string& shard : weight_shards(repository.folder() / weights))
      repository.fetch_one_of({shard});
  }
  return repository.folder();
}

std::string model_commit(const std::string& name) { return find_model(name, ModelFiles::kConfig).filename(); }

std::string model_licence(const std::string& name) {
  HubRepository repository(name, Downloads::kAllowed);
  if (!repository.fetch_if_any("README.md")) return "";
  // A card starts with YAML between two lines of ---. Its `license` is a name or a list.
  const std::string card = read_file(repository.folder() / "README.md");
  const std::size_t end = card.find("\n---");
  if (!card.starts_with("---") || end == std::string::npos) return "";
  constexpr std::string_view kKey = "\nlicense:";
  const std::size_t key = card.find(kKey);
  if (key >= end) return "";
  std::string licence;
  for (const std::string_view line :
       split_fields(std::string_view(card).substr(0, end).substr(key + kKey.size()), "\n")) {
    const std::string_view text = trimmed(line);
    if (!licence.empty() && !text.starts_with("- ")) break;
    licence.append(licence.empty() ? "" : ", ").append(text.substr(text.starts_with("- ") ? 2 : 0));
  }
  return licence;
}

}  // namespace kgtrain
