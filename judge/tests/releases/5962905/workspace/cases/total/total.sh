read -r _; read -r a; echo $(($(echo "$a" | tr " " +)))
