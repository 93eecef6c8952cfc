#include "shards/checkpoint/hdf5_index.h"

#include <c10/util/accumulate.h>
#include <fmt/format.h>
#include <hdf5.h>
#include <libdeflate.h>

#include <array>
#include <bit>
#include <optional>
#include <utility>

namespace kgtrain {
namespace {

static_assert(std::endian::native == std::endian::little, "elements are written as they lie in memory");

constexpr const char* kChecksums = "checksums";
constexpr const char* kVersion = "format_version";
constexpr const char* kAttributesCrc = "attributes_crc32";
constexpr std::array kStoredTypes{at::kFloat, at::kLong, at::kInt, at::kByte};

struct Hdf5Failure : std::runtime_error {
  explicit Hdf5Failure(const std::string& cause, bool disk = false) : runtime_error(cause), of_disk(disk) {}

  bool of_disk;  // A read or write failed, which says nothing about the file's content.
};

// Throws the most specific entry of HDF5's error stack if `status` is negative.
template <class Status>
Status checked(Status status) {
  if (status >= 0) return status;
  std::pair<std::string, bool> found{"unknown error", false};
  const auto take_first = [](unsigned, const H5E_error2_t* entry, void* target) -> herr_t {
    *static_cast<decltype(found)*>(target) = {entry->desc, entry->maj_num == H5E_IO};
    return 1;
  };
  H5Ewalk2(H5E_DEFAULT, H5E_WALK_UPWARD, take_first, &found);
  throw Hdf5Failure(found.first, found.second);
}

// Owns an identifier of any kind.
class Handle {
 public:
  explicit Handle(hid_t id) : id_(checked(id)) {}
  Handle(const Handle&) = delete;
  ~Handle() {
    if (id_ >= 0) H5Idec_ref(id_);
  }

  void close() { checked(H5Idec_ref(std::exchange(id_, H5I_INVALID_HID))); }
  operator hid_t() const { return id_; }

 private:
  hid_t id_;
};

void start_library() {
  // After a damaged file its clean-up at exit complains, and there is nothing to flush by then.
  H5dont_atexit();
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
}

hid_t stored_type(at::ScalarType type) {
  if (type == at::kFloat) return H5T_IEEE_F32LE;
  if (type == at::kLong) return H5T_STD_I64LE;
  if (type == at::kInt) return H5T_STD_I32LE;
  TORCH_CHECK(type == at::kByte, "a tensor file cannot hold ", type);
  return H5T_STD_U8LE;
}

// HDF5 checksums its own metadata, apart from the values of long attributes.
std::int64_t crc_of(const Attributes& attributes) {
  std::string joined;
  for (const auto& [name, value] : attributes) joined += fmt::format("{}{}{}{}", name, '\0', value, '\0');
  return libdeflate_crc32(0, joined.data(), joined.size());
}

// Returns the number of blocks.
std::int64_t number_blocks(std::map<std::string, StoredTensor>& tensors) {
  std::int64_t blocks = 0;
  for (auto& [name, tensor] : tensors) tensor.first_block = std::exchange(blocks, blocks + tensor.blocks());
  return blocks;
}

void write_attribute(hid_t file, const std::string& name, hid_t type, const void* value) {
  const Handle scalar(H5Screate(H5S_SCALAR));
  const Handle attribute(H5Acreate2(file, name.c_str(), type, scalar, H5P_DEFAULT, H5P_DEFAULT));
  checked(H5Awrite(attribute, type, value));
}

void write_attributes(hid_t file, const Attributes& attributes) {
  const std::int64_t crc = crc_of(attributes);
  write_attribute(file, kVersion, H5T_STD_I64LE, &kFormatVersion);
  write_attribute(file, kAttributesCrc, H5T_STD_I64LE, &crc);
  for (const auto& [name, value] : attributes) {
    TORCH_CHECK(value.find('\0') == std::string::npos, "the attribute ", name, " is not text");
    const Handle text(H5Tcopy(H5T_C_S1));
    checked(H5Tset_size(text, value.size() + 1));
    checked(H5Tset_cset(text, H5T_CSET_UTF8));
    write_attribute(file, name, text, value.c_str());
  }
}

void create_data_sets(hid_t file, FileIndex& index) {
  const Handle links(H5Pcreate(H5P_LINK_CREATE));
  checked(H5Pset_create_intermediate_group(links, 1));
  const Handle layout(H5Pcreate(H5P_DATASET_CREATE));
  checked(H5Pset_layout(layout, H5D_CONTIGUOUS));
  checked(H5Pset_alloc_time(layout, H5D_ALLOC_TIME_EARLY));
  checked(H5Pset_fill_time(layout, H5D_FILL_TIME_NEVER));
  checked(H5Pset_obj_track_times(layout, false));
  const auto create = [&](const std::string& name, hid_t type, const std::vector<std::int64_t>& shape) {
    const std::vector<hsize_t> extents(shape.begin(), shape.end());
    const Handle space(H5Screate_simple(static_cast<int>(extents.size()), extents.data(), nullptr));
    const Handle data_set(H5Dcreate2(file, name.c_str(), type, space, links, layout, H5P_DEFAULT));
    return static_cast<std::int64_t>(H5Dget_offset(data_set));
  };
  index.checksums_address = create(kChecksums, H5T_STD_U32LE, {index.blocks});
  for (auto& [name, tensor] : index.tensors)
    tensor.address = create(name, stored_type(tensor.type), tensor.shape);
}

std::optional<std::int64_t> read_integer(hid_t file, const char* name) {
  if (checked(H5Aexists(file, name)) == 0) return std::nullopt;
  const Handle attribute(H5Aopen(file, name, H5P_DEFAULT));
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute))) != 1) return std::nullopt;
  std::int64_t value = 0;
  checked(H5Aread(attribute, H5T_NATIVE_INT64, &value));
  return value;
}

// A callback for HDF5's iterators, which collects names into a vector of strings.
template <class Info>
herr_t collect_name(hid_t, const char* name, const Info*, void* names) {
  static_cast<std::vector<std::string>*>(names)->emplace_back(name);
  return 0;
}

Attributes read_texts(hid_t file) {
  std::vector<std::string> names;
  checked(H5Aiterate2(file, H5_INDEX_NAME, H5_ITER_NATIVE, nullptr, collect_name, &names));
  Attributes attributes;
  for (const std::string& name : names) {
    const Handle attribute(H5Aopen(file, name.c_str(), H5P_DEFAULT));
    const Handle type(H5Aget_type(attribute));
    if (H5Tget_class(type) != H5T_STRING || H5Tis_variable_str(type) != 0) continue;
    std::string value(H5Aget_storage_size(attribute), '\0');
    checked(H5Aread(attribute, type, value.data()));
    if (value.ends_with('\0')) value.pop_back();
    attributes[name] = value;
  }
  return attributes;
}

// For a file whose metadata is sound, so that it is not damaged.
[[noreturn]] void reject_unreadable(const std::filesystem::path& path, const std::string& cause,
                                    const std::string& remedy) {
  throw InputError({{path}, "kgtrain cannot read this HDF5 file, since " + cause, remedy});
}

void read_data_sets(hid_t file, const std::filesystem::path& path, FileIndex& index) {
  std::vector<std::string> names;
  checked(H5Lvisit2(file, H5_INDEX_NAME, H5_ITER_NATIVE, collect_name, &names));
  std::int64_t checksums = -1;
  for (const std::string& name : names) {
    const Handle object(H5Oopen(file, name.c_str(), H5P_DEFAULT));
    if (H5Iget_type(object) != H5I_DATASET) continue;
    const Handle space(H5Dget_space(object));
    std::vector<hsize_t> extents(checked(H5Sget_simple_extent_ndims(space)));
    checked(H5Sget_simple_extent_dims(space, extents.data(), nullptr));
    StoredTensor tensor{.shape = {extents.begin(), extents.end()},
                        .address = static_cast<std::int64_t>(H5Dget_offset(object))};
    if (tensor.address < 0 && tensor.bytes() > 0) {
      reject_unreadable(path, name + " is compressed or chunked",
                        "replace it with the output of `h5repack -f NONE -l CONTI FILE OUTPUT`");
    }
    if (name == kChecksums) {
      index.checksums_address = tensor.address;
      checksums = c10::multiply_integers(tensor.shape);
      continue;
    }
    const Handle type(H5Dget_type(object));
    const auto* match = std::ranges::find_if(
        kStoredTypes, [&](auto known) { return H5Tequal(type, stored_type(known)) > 0; });
    if (match == kStoredTypes.end())
      reject_unreadable(path, name + " has an unknown element type", "put back the file that kgtrain wrote");
    tensor.type = *match;
    index.tensors[name] = tensor;
  }
  index.blocks = number_blocks(index.tensors);
  if (checksums != index.blocks) throw Hdf5Failure("the checksums do not cover the tensors");
}

}  // namespace

std::int64_t StoredTensor::bytes() const {
  return c10::multiply_integers(shape) * static_cast<std::int64_t>(c10::elementSize(type));
}

FileIndex index_of_tensors(const std::vector<LogicalTensor>& tensors, const Attributes& attributes) {
  FileIndex index{.attributes = attributes};
  for (const LogicalTensor& tensor : tensors) {
    const bool added = index.tensors.emplace(tensor.name, StoredTensor{tensor.shape, tensor.type}).second;
    TORCH_CHECK(added, "two tensors are named ", tensor.name);
  }
  index.blocks = number_blocks(index.tensors);
  return index;
}

void create_hdf5_file(const std::filesystem::path& path, FileIndex& index) try {
  start_library();
  const Handle access(H5Pcreate(H5P_FILE_ACCESS));
  checked(H5Pset_file_locking(access, false, true));
  // The oldest format in which all metadata has checksums.
  checked(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18));
  checked(H5Pset_alignment(access, kChecksumBlockBytes, 4096));
  const Handle creation(H5Pcreate(H5P_FILE_CREATE));
  checked(H5Pset_obj_track_times(creation, false));
  Handle file(H5Fcreate(path.c_str(), H5F_ACC_TRUNC, creation, access));
  write_attributes(file, index.attributes);
  create_data_sets(file, index);
  file.close();
} catch (const Hdf5Failure& failure) {
  throw Error({{path},
               fmt::format("HDF5 cannot create the file: {}", failure.what()),
               "check that this folder is writable and has room"});
}

FileIndex read_hdf5_index(const std::filesystem::path& path) try {
  start_library();
  const Handle access(H5Pcreate(H5P_FILE_ACCESS));
  // Nothing writes to a finished file, and some cluster file systems have no locks.
  checked(H5Pset_file_locking(access, false, true));
  const Handle file(H5Fopen(path.c_str(), H5F_ACC_RDONLY, access));
  const std::optional<std::int64_t> version = read_integer(file, kVersion);
  if (!version) reject_unreadable(path, "it has no format_version", "name a file that kgtrain wrote");
  if (*version > kFormatVersion) {
    throw InputError(
        {{path},
         fmt::format("its format_version is {}, and this kgtrain reads up to {}", *version, kFormatVersion),
         "use the newer kgtrain that wrote it"});
  }
  FileIndex index{.attributes = read_texts(file)};
  read_data_sets(file, path, index);
  if (read_integer(file, kAttributesCrc) != crc_of(index.attributes)) {
    throw Hdf5Failure("the attributes do not match their checksum");
  }
  return index;
} catch (const Hdf5Failure& failure) {
  if (failure.of_disk)
    throw Error({{path}, failure.what(), "check the file system, and run the same command"});
  reject_damaged(path, failure.what());
}

void reject_damaged(const std::filesystem::path& path, const std::string& cause) {
  throw DamagedFile({{path}, fmt::format("damaged, or not one of kgtrain's HDF5 files ({})", cause)});
}

std::vector<const TensorPiece*> ordered_pieces(const LogicalTensor& tensor) {
  const std::int64_t size = c10::multiply_integers(tensor.shape);
  std::vector<const TensorPiece*> pieces;
  for (const TensorPiece& piece : tensor.pieces) {
    if (piece.values.numel() == 0) continue;
    TORCH_CHECK(piece.values.is_contiguous() && piece.values.scalar_type() == tensor.type, "a piece of ",
                tensor.name, " is not contiguous or of another type");
    TORCH_CHECK(piece.offset >= 0 && piece.offset + piece.values.numel() <= size, "a piece lies outside ",
                tensor.name);
    pieces.push_back(&piece);
  }
  std::ranges::sort(pieces, {}, &TensorPiece::offset);
  return pieces;
}

}  // namespace kgtrain
