#include "replay/recorder.hpp"

#include "engine/level/level_access.hpp"
#include "platform/growing_file.hpp"
#include "replay/chunk_file.hpp"
#include "replay/chunk_recorder.hpp"

namespace gentity::replay {

struct Recorder::Impl {
  Impl(const std::filesystem::path& own_path, RecordOptions options)
      : path(own_path),
        file(std::in_place, own_path),
        chunks(std::make_shared<ChunkRecorder>(std::move(options), [this](const Chunk& chunk) { write(chunk); })) {}

  ~Impl() { chunks->stop(); }

  /// This may run inside a level's callback, which an exception would leave half done. So an error is kept for
  /// `attempt` to throw.
  void write(const Chunk& chunk) {
    try {
      if (!failure) writer->write(chunk);
    } catch (const InputError&) {
      failure = std::current_exception();
    }
  }

  /// Runs a step. The first step that meets an error throws it and closes the file, and later steps do nothing.
  void attempt(const auto& step) {
    if (!file) return;
    try {
      step();
      if (failure) std::rethrow_exception(failure);
    } catch (const InputError&) {
      close();
      throw;
    }
  }

  void close() {
    chunks->stop();
    file.reset();
  }

  std::filesystem::path path;
  std::optional<GrowingFile> file;
  std::optional<ChunkFileWriter> writer;
  std::shared_ptr<ChunkRecorder> chunks;  ///< Shared with the level's observers.
  std::uint32_t seed = 1;
  const Level* level = nullptr;
  std::exception_ptr failure;
};

Recorder::Recorder(const std::filesystem::path& path, RecordOptions options)
    : impl_(std::make_unique<Impl>(path, std::move(options))) {}

Recorder::~Recorder() = default;

LevelOptions Recorder::attach(LevelOptions options) {
  impl_->seed = options.seed;
  options.input_log = [chunks = impl_->chunks, other = std::move(options.input_log)](const Input& input) {
    chunks->record(input);
    if (other) other(input);
  };
  if (!impl_->chunks->options().events) return options;
  options.event_log = [chunks = impl_->chunks, other = std::move(options.event_log)](const LogEvent& event) {
    chunks->record(event);
    if (other) other(event);
  };
  return options;
}

void Recorder::begin(Level& level) {
  Impl& impl = *impl_;
  impl.attempt([&] {
    RecordingHeader header = impl.chunks->header(level, impl.seed, impl.path);
    impl.level = &level;
    impl.writer.emplace(FileKind::recording, [&](std::string_view bytes) { impl.file->write(bytes); });
    impl.writer->write(pack(std::move(header), {clock_of(level).frames, level.now()}));
    impl.chunks->begin(level);
    if (!impl.failure) impl.file->publish();
  });
}

void Recorder::end_frame() {
  impl_->attempt([&] { impl_->chunks->end_frame(); });
}

void Recorder::finish() {
  Impl& impl = *impl_;
  impl.attempt([&] {
    if (impl.level == nullptr) return;
    impl.chunks->flush();
    impl.write(pack_end(impl.level->hash(), impl.chunks->position()));
    if (!impl.failure) impl.file->finish();
  });
  impl.close();
}

void Recorder::discard() {
  if (impl_->file) impl_->file->discard();
  impl_->close();
}

}  // namespace gentity::replay
