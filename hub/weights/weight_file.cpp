#include "hub/weights/weight_file.h"

#include <fmt/format.h>

#include <deque>

#include "base/error.h"
#include "hub/weights/safetensors.h"
#include "hub/weights/torch_file.h"
#include "hub/weights/weight_index.h"

namespace kgtrain {
namespace {

std::filesystem::path find_weights(const std::filesystem::path& folder) {
  for (const std::string& name : weight_file_names()) {
    if (std::filesystem::exists(folder / name)) return folder / name;
  }
  throw InputError({{folder}, "there are no weights here", "add model.safetensors or pytorch_model.bin"});
}

}  // namespace

struct WeightFile::State {
  struct Entry {
    const File* file;
    PublishedTensor tensor;
  };

  std::filesystem::path path;
  std::deque<File> files;
  std::map<std::string, Entry> entries;
  std::map<std::string, std::vector<std::int64_t>> shapes;
};

WeightFile::WeightFile(const std::filesystem::path& folder) : state_(std::make_unique<State>()) {
  state_->path = find_weights(folder);
  const auto list =
      state_->path.filename().string().starts_with("pytorch") ? list_torch_tensors : list_safetensors;
  for (const std::string& shard : weight_shards(state_->path)) {
    const File& file = state_->files.emplace_back(folder / shard, File::Mode::kRead);
    for (const auto& [name, tensor] : list(file)) {
      if (!state_->entries.try_emplace(name, &file, tensor).second) {
        reject_weights(file, fmt::format("tensor '{}' is in another shard too", name));
      }
      state_->shapes[name] = tensor.shape;
    }
  }
}

WeightFile::~WeightFile() = default;

const std::filesystem::path& WeightFile::path() const { return state_->path; }

const std::map<std::string, std::vector<std::int64_t>>& WeightFile::shapes() const { return state_->shapes; }

void WeightFile::read(const std::string& name, std::int64_t offset, std::span<float> values) const {
  const auto entry = state_->entries.find(name);
  if (entry == state_->entries.end()) {
    throw InputError(
        {{path()}, fmt::format("there is no tensor '{}'", name), "use the weights that go with config.json"});
  }
  read_elements(*entry->second.file, name, entry->second.tensor, offset, values);
}

}  // namespace kgtrain
