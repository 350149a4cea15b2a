# What gentity.exe needs beyond the layers.
enable_language(RC)

# Only these see windows.h and its macros.
file(GLOB windows_sources ${PROJECT_SOURCE_DIR}/src/platform/*_windows.cpp)
set_source_files_properties(${windows_sources} TARGET_DIRECTORY gentity_platform PROPERTIES UNITY_GROUP windows)
target_link_libraries(gentity_platform PUBLIC ws2_32 mswsock winmm)
# Paths are made from UTF-8; see src/platform/wide_windows.cpp.
target_link_options(gentity_platform INTERFACE LINKER:--wrap=_ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)

# Most of the time goes into traces, and -O1 for the rest builds sooner. This g++ crashes on a header that was
# precompiled at another level.
target_compile_options(gentity_collision PRIVATE -O2)
set_target_properties(gentity_collision PROPERTIES DISABLE_PRECOMPILE_HEADERS ON)

configure_file(packaging/windows/gentity.rc.in gentity.rc @ONLY)
target_sources(gentity PRIVATE ${PROJECT_BINARY_DIR}/gentity.rc)
# Every thread gets the stack that it has on Linux.
target_link_options(gentity PRIVATE -static -s LINKER:--stack,8388608)

# On Linux the compiler finds asio's headers by itself.
foreach(layer q3 server inspector)
  target_link_libraries(gentity_${layer} PRIVATE asio::asio)
endforeach()
