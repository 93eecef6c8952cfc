#include "hub/weights/weight_index.h"

#include "base/io/json_input.h"

namespace kgtrain {

std::vector<std::string> weight_file_names() {
  return {"model.safetensors", "model.safetensors.index.json", "pytorch_model.bin",
          "pytorch_model.bin.index.json"};
}

std::set<std::string> weight_shards(const std::filesystem::path& file) {
  if (file.extension() != ".json") return {file.filename()};
  const std::string remedy = "copy or download the model again";
  std::set<std::string> shards;
  for (const nlohmann::json& shard : read_json_object(file).value("weight_map", nlohmann::json())) {
    const std::string name = shard.is_string() ? shard.get<std::string>() : "";
    if (name.empty() || name.starts_with('.') || name.find('/') != std::string::npos) {
      throw InputError({{file}, "the shard " + shard.dump() + " is not a file in this folder", remedy});
    }
    shards.insert(name);
  }
  if (shards.empty()) throw InputError({{file}, "the index has no \"weight_map\"", remedy});
  return shards;
}

}  // namespace kgtrain
