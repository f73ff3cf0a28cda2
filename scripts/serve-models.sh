#!/bin/sh
# Builds the two models of the example studies (Apache 2.0), in the current folder.
# It needs Ollama running, and llama-quantize from llama.cpp. The committed runs used Ollama 0.24.0 on one thread.
# From conda-forge, install the two in separate environments: in one, Ollama loads llama.cpp's library and crashes.
# The larger model is about four times as slow there, so only `ceiling` uses it.
# To repeat them: tercet init again --template filings && cd again && tercet run
# Sampling is above temperature 0, so expect counts to differ by about the published band.
set -e

serve() { # size, quantisation, name
  mkdir -p "$1"
  for file in config.json tokenizer.json tokenizer_config.json special_tokens_map.json model.safetensors; do
    curl -fL -o "$1/$file" "https://huggingface.co/HuggingFaceTB/SmolLM2-$1-Instruct/resolve/main/$file"
  done
  echo "FROM ./$1" > Modelfile
  ollama create unquantised
  llama-quantize "$(ollama show unquantised --modelfile | awk '/^FROM \//{print $2}')" small.gguf "$2"
  cat > Modelfile <<'END'
FROM ./small.gguf
TEMPLATE """{{- range .Messages }}<|im_start|>{{ .Role }}
{{ .Content }}<|im_end|>
{{ end }}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
PARAMETER num_thread 1
END
  ollama create "$3"
}
serve 360M Q8_0 smollm2-360m-instruct:q8_0
serve 1.7B Q4_0 smollm2-1.7b-instruct:q4_0
