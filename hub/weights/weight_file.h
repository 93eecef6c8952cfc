#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace kgtrain {

// The published weights in a model's folder: safetensors (whole or in shards) or, failing that, PyTorch's
// file. Only the parts asked for are read, so no rank needs memory for the whole model.
class WeightFile {
 public:
  explicit WeightFile(const std::filesystem::path& folder);
  ~WeightFile();

  // The file that errors should name.
  const std::filesystem::path& path() const;
  const std::map<std::string, std::vector<std::int64_t>>& shapes() const;

  // Reads elements of the flattened tensor from `offset` on, converting them to fp32.
  void read(const std::string& name, std::int64_t offset, std::span<float> values) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kgtrain
