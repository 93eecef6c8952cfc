#include "trainer/stage.h"

#include <fmt/format.h>

namespace kgtrain {

std::filesystem::path StageSetup::data_file(const std::string& key) const {
  const std::optional<std::string> file = config.optional_text(key);
  if (!file) config.reject(key, "this key is required", "give a path relative to `data`");
  return data / *file;
}

std::string StageSetup::model(const std::string& fallback) const {
  const std::string written = config.text("model", fallback);
  return std::filesystem::is_directory(data / written) ? (data / written).string() : written;
}

std::filesystem::path StageSetup::find_earlier(const std::string& task) const {
  for (auto stage = earlier.rbegin(); stage != earlier.rend(); ++stage) {
    if (stage->second == task) return output / stage->first;
  }
  return {};
}

std::filesystem::path StageSetup::require_earlier(const std::string& task) const {
  std::filesystem::path found = find_earlier(task);
  if (found.empty()) {
    config.reject("task", fmt::format("this stage reads the result of a '{}' stage", task),
                  "add one before it");
  }
  return found;
}

void StageInputs::add_model(const std::string& model, bool with_weights, ModelKind kind) {
  const bool is_folder = std::filesystem::is_directory(model);
  if (is_folder) files.emplace_back(model);
  models.push_back({model, with_weights, !is_folder, kind});
}

}  // namespace kgtrain
