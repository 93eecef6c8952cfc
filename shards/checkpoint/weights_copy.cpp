#include "shards/checkpoint/weights_copy.h"

#include "shards/checkpoint/tensor_file_writer.h"

namespace kgtrain {

void copy_weights(Group& alone, const std::filesystem::path& checkpoint,
                  const std::filesystem::path& target) {
  TORCH_CHECK(alone.size() == 1, "one rank copies weights");
  const TensorFileReader source(checkpoint);
  std::vector<LogicalTensor> weights;
  for (const std::string& name : source.names()) {
    if (!name.starts_with(kOptimizerPrefix)) weights.push_back({name, source.shape(name), source.type(name)});
  }
  TensorFileWriter writer(alone, target, weights, source.attributes());
  // A few tensors at a time, so that the model need not fit in memory.
  constexpr std::size_t kBytesAtOnce = std::size_t{1} << 28;
  std::vector<LogicalTensor> held;
  std::size_t held_bytes = 0;
  for (const LogicalTensor& tensor : weights) {
    const Tensor values = source.read(tensor.name);
    held.emplace_back(tensor).pieces = {{0, values}};
    held_bytes += values.nbytes();
    if (held_bytes < kBytesAtOnce) continue;
    writer.write(std::exchange(held, {}));
    held_bytes = 0;
  }
  writer.write(held);
  writer.commit();
}

}  // namespace kgtrain
