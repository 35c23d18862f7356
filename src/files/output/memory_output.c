#include "files/output/memory_output.h"

hb_status memory_output_open(MemoryOutput *memory, hb_error *error) {
    *memory = (MemoryOutput){.output.name = "the text"};
    memory->output.stream = open_memstream(&memory->text, &memory->size);
    return memory->output.stream ? HB_OK : OUT_OF_MEMORY(error);
}

hb_status memory_output_close(MemoryOutput *memory, hb_status status, hb_error *error) {
    FILE *stream = memory->output.stream;
    if (!stream)
        return status;
    const bool failed = ferror(stream);
    return (fclose(stream) != 0 || failed) && !status ? OUT_OF_MEMORY(error) : status;
}
