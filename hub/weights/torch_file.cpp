#include "hub/weights/torch_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/io/archive.h"
#include "hub/weights/pickle.h"

namespace kgtrain {
namespace {

using Kind = PickleValue::Kind;

constexpr std::int64_t kMaxPickleBytes = 16 << 20;
constexpr std::string_view kLegacyMagic = "\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19";

struct ByteRange {
  std::int64_t begin = 0;
  std::int64_t end = 0;
};

// A tensor, before we know where its storage lies. Several can share one.
struct View {
  PublishedTensor tensor;
  std::string storage;
  std::int64_t first_element = 0;
};

using Views = std::map<std::string, View>;
using Storages = std::map<std::string, ByteRange>;

[[noreturn]] void refuse(const PickleValue& global) {
  std::string name(global.text);
  std::ranges::replace(name, '\n', '.');
  throw PickleError(fmt::format("it asks for {}, and only plain tensors are read", name));
}

std::string type_of_storage(const PickleValue& global) {
  static const std::map<std::string_view, std::string> kTypes{
      {"torch\nDoubleStorage", "F64"},    {"torch\nFloatStorage", "F32"}, {"torch\nHalfStorage", "F16"},
      {"torch\nBFloat16Storage", "BF16"}, {"torch\nLongStorage", "I64"},  {"torch\nIntStorage", "I32"},
      {"torch\nShortStorage", "I16"},     {"torch\nCharStorage", "I8"},   {"torch\nByteStorage", "U8"},
      {"torch\nBoolStorage", "BOOL"}};
  if (!kTypes.contains(global.text)) refuse(global);
  return kTypes.at(global.text);
}

std::vector<std::int64_t> dimensions(const PickleValue& sequence) {
  if (std::ssize(sequence.items) > kMaxTensorDimensions)
    throw PickleError("a tensor has an impossible shape");
  std::vector<std::int64_t> values(sequence.items.size());
  for (std::size_t index = 0; index < values.size(); ++index)
    values[index] = sequence.item(index, Kind::kInteger).integer;
  return values;
}

// A tensor is pickled as _rebuild_tensor_v2(storage, offset, shape, strides, ...), and its storage as the
// persistent id ("storage", type, key, ...).
View read_view(const PickleValue& value) {
  const bool is_parameter = value.item(0, Kind::kGlobal).text == "torch._utils\n_rebuild_parameter";
  const PickleValue& call = is_parameter ? value.item(1, Kind::kSequence).item(0, Kind::kCall) : value;
  const PickleValue& function = call.item(0, Kind::kGlobal);
  if (function.text != "torch._utils\n_rebuild_tensor_v2") refuse(function);
  const PickleValue& arguments = call.item(1, Kind::kSequence);
  const PickleValue& storage = arguments.item(0, Kind::kPersistentId).item(0, Kind::kSequence);
  return {.tensor = {.type = type_of_storage(storage.item(1, Kind::kGlobal)),
                     .shape = dimensions(arguments.item(2, Kind::kSequence)),
                     .strides = dimensions(arguments.item(3, Kind::kSequence))},
          .storage = std::string(storage.item(2, Kind::kText).text),
          .first_element = arguments.item(1, Kind::kInteger).integer};
}

Views read_views(const PickleValue& state) {
  if (state.kind == Kind::kCall) refuse(state.item(0, Kind::kGlobal));
  if (state.kind != Kind::kDictionary) throw PickleError("it is not a dictionary of tensors");
  Views views;
  for (std::size_t index = 0; index < state.items.size(); index += 2) {
    views[std::string(state.item(index, Kind::kText).text)] = read_view(state.item(index + 1, Kind::kCall));
  }
  return views;
}

StoredTensors place(const File& file, const Views& views, const Storages& storages) {
  StoredTensors tensors;
  for (const auto& [name, view] : views) {
    const auto storage = storages.find(view.storage);
    const std::int64_t width = element_bytes(view.tensor.type);
    if (storage == storages.end() || view.first_element < 0 || view.first_element > file.size() / width) {
      throw PickleError(fmt::format("the data of tensor '{}' is missing", name));
    }
    PublishedTensor& tensor = tensors[name] = view.tensor;
    tensor.begin = storage->second.begin + view.first_element * width;
    tensor.end = storage->second.end;
    checked_extent(file, name, tensor);
  }
  return tensors;
}

// The archive holds NAME/data.pkl and, uncompressed, NAME/data/KEY for each storage.
StoredTensors list_zip(const File& file) {
  std::string pickle;
  Storages storages;
  for (ArchiveReader archive(file.path()); archive.next();) {
    const std::filesystem::path member = archive.name();
    if (member.filename() == "data.pkl") {
      pickle = archive.read(kMaxPickleBytes);
    } else if (member.filename() == "byteorder") {
      if (archive.read(8) != "little") throw PickleError("it is big-endian");
    } else if (member.parent_path().filename() == "data") {
      const std::string head = archive.read(64);
      if (archive.size() > file.size() || head != read_bytes(file, archive.offset(), std::ssize(head))) {
        throw PickleError("its tensors have been compressed");
      }
      storages[member.filename()] = {archive.offset(), archive.offset() + archive.size()};
    }
  }
  return place(file, read_views(PickleReader(pickle).next()), storages);
}

// Five pickles (a magic number, a version, facts about the system, the dictionary, the storages' keys), and
// then each storage's element count and elements.
StoredTensors list_legacy(const File& file) {
  const std::string head = read_bytes(file, 0, std::min(file.size(), kMaxPickleBytes));
  PickleReader pickles(head);
  if (!head.starts_with('\x80') || pickles.next().text != kLegacyMagic)
    throw PickleError("torch.save did not write it");
  pickles.next();
  pickles.next();
  const Views views = read_views(pickles.next());
  std::map<std::string, std::int64_t> widths;
  for (const auto& [name, view] : views) widths[view.storage] = element_bytes(view.tensor.type);
  const PickleValue& keys = pickles.next();
  Storages storages;
  std::int64_t position = pickles.position();
  for (std::size_t index = 0; index < keys.items.size(); ++index) {
    const std::string key(keys.item(index, Kind::kText).text);
    if (!widths.contains(key)) throw PickleError("it holds more than a dictionary of tensors");
    const std::int64_t count = read_count(file, position);
    position += 8;
    if (count < 0 || count > (file.size() - position) / widths[key]) throw PickleError("it is cut short");
    storages[key] = {position, position + count * widths[key]};
    position = storages[key].end;
  }
  return place(file, views, storages);
}

}  // namespace

StoredTensors list_torch_tensors(const File& file) {
  try {
    return read_bytes(file, 0, 2) == "PK" ? list_zip(file) : list_legacy(file);
  } catch (const PickleError& error) {
    reject_weights(file, std::string("cannot read this PyTorch file: ") + error.what());
  }
}

}  // namespace kgtrain
