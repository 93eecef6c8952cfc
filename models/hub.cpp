#include "models/hub.h"

#include "base/error.h"
#include "models/hub_repository.h"
#include "models/weight_index.h"

namespace kgtrain {

std::filesystem::path find_model(const std::string& name, ModelFiles files) {
  if (std::filesystem::is_directory(name)) return name;
  if (std::filesystem::exists(name)) {
    throw InputError({{name}, "this is a file", "give the folder that holds config.json"});
  }
  HubRepository repository(name);
  repository.fetch_one_of({"config.json"});
  if (repository.fetch_one_of({"spiece.model", "vocab.json"}) == "vocab.json") {
    repository.fetch_one_of({"merges.txt"});
  }
  if (files == ModelFiles::kAll) {
    const std::string weights = repository.fetch_one_of(weight_file_names());
    for (const std::string& shard : weight_shards(repository.folder() / weights))
      repository.fetch_one_of({shard});
  }
  return repository.folder();
}

}  // namespace kgtrain
