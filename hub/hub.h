#pragma once

#include <filesystem>
#include <string>

namespace kgtrain {

enum class ModelFiles {
  kConfig,       // config.json alone.
  kDescription,  // config.json and the tokenizer's files.
  kAll,          // The weights too.
};

enum class Downloads { kAllowed, kRefused };

// The folder that holds a model's files. `name` is a folder, or a model on huggingface.co, which is
// downloaded to the cache unless it is there already. One rank calls this and tells the others.
std::filesystem::path find_model(const std::string& name, ModelFiles files,
                                 Downloads downloads = Downloads::kAllowed);

// The commit at which find_model() has a model on huggingface.co.
std::string model_commit(const std::string& name);

// The licence that the card of a model on huggingface.co names, such as "apache-2.0"; empty if none.
std::string model_licence(const std::string& name);

}  // namespace kgtrain
