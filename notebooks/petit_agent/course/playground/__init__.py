"""The playground: only its page fetches this folder."""
