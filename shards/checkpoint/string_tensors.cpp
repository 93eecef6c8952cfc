#include "shards/checkpoint/string_tensors.h"

#include "text/tables/fields.h"

namespace kgtrain {

Tensor lines_to_tensor(const std::vector<std::string>& lines) {
  std::vector<std::uint8_t> bytes;
  for (const std::string& line : lines) {
    bytes.insert(bytes.end(), line.begin(), line.end());
    bytes.push_back('\n');
  }
  return to_tensor(bytes);
}

std::vector<std::string> tensor_to_lines(const Tensor& bytes) {
  const std::vector<std::string_view> lines =
      pieces_between({static_cast<const char*>(bytes.data_ptr()), bytes.nbytes()}, "\n");
  return {lines.begin(), lines.end()};
}

}  // namespace kgtrain
