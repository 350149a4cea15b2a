# Lets libFuzzer see which branches an input takes. The counters cost little, so the build that runs the tests under
# the sanitizers serves for fuzzing too.
function(gentity_trace_coverage target)
  if(NOT GENTITY_FUZZ)
    return()
  endif()
  target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
  # Watching comparisons finds magic numbers but slows the code severalfold, so only readers of binary data get it.
  if(target MATCHES "^gentity_(platform|content|replay)$")
    target_compile_options(${target} PRIVATE -fsanitize-coverage=trace-cmp)
  endif()
endfunction()
