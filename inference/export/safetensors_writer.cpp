#include "inference/export/safetensors_writer.h"

#include <nlohmann/json.hpp>

#include "base/files.h"

namespace kgtrain {

void write_safetensors(const std::vector<ExportedTensor>& tensors, const std::filesystem::path& path) {
  nlohmann::json header{{"__metadata__", {{"format", "pt"}}}};
  std::int64_t end = 0;
  for (const auto& [name, shape, values] : tensors) {
    const std::int64_t begin =
        std::exchange(end, end + Parameter{.shape = shape}.size() * std::int64_t{sizeof(float)});
    header[name] = {{"dtype", "F32"}, {"shape", shape}, {"data_offsets", {begin, end}}};
  }
  std::string text = header.dump();
  text.resize((text.size() + 7) / 8 * 8, ' ');
  const std::uint64_t length = text.size();
  File file(path, File::Mode::kCreate);
  const auto append = [&](const void* bytes, std::size_t count) {
    file.write_at(file.size(), {static_cast<const std::byte*>(bytes), count});
  };
  append(&length, sizeof(length));
  append(text.data(), text.size());
  for (const ExportedTensor& tensor : tensors) {
    const Tensor values = tensor.values();
    append(values.data_ptr(), values.nbytes());
  }
  file.sync();
}

}  // namespace kgtrain
