// weights_probe MODEL description     prints the model's folder
// weights_probe MODEL all [DUMP]      prints the folder and the tensors' shapes; DUMP gets their fp32 values

#include <nlohmann/json.hpp>

#include <cstdio>
#include <fstream>
#include <functional>
#include <iostream>
#include <numeric>

#include "base/error.h"
#include "hub/hub.h"
#include "hub/weights/weight_file.h"

namespace kgtrain {
namespace {

// Reads each tensor in two uneven slices, as ranks do.
void dump(const WeightFile& weights, const std::string& path) {
  std::ofstream output(path, std::ios::binary);
  for (const auto& [name, shape] : weights.shapes()) {
    std::vector<float> values(std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies()));
    const std::int64_t cut = std::ssize(values) / 3;
    weights.read(name, 0, std::span(values).first(cut));
    weights.read(name, cut, std::span(values).subspan(cut));
    output.write(reinterpret_cast<const char*>(values.data()), std::ssize(values) * 4);
  }
}

void probe(const std::vector<std::string>& arguments) {
  const ModelFiles files = arguments.at(1) == "all" ? ModelFiles::kAll : ModelFiles::kDescription;
  const std::filesystem::path folder = find_model(arguments[0], files);
  nlohmann::json result{{"folder", folder.string()}};
  if (files == ModelFiles::kAll) {
    const WeightFile weights(folder);
    result["shapes"] = weights.shapes();
    if (arguments.size() > 2) dump(weights, arguments[2]);
  }
  std::cout << result << '\n';
}

}  // namespace
}  // namespace kgtrain

int main(int argc, char** argv) {
  try {
    kgtrain::probe({argv + 1, argv + argc});
    return 0;
  } catch (const kgtrain::Error& error) {
    std::cerr << error.what() << '\n';
    return static_cast<int>(error.exit_code());
  }
}
