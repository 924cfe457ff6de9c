FROM python:3.12-slim

# For sources named in Chinese, Japanese or Korean, in the PNG of the PRISMA diagram.
RUN apt-get update && apt-get install -y --no-install-recommends fonts-wqy-microhei && rm -rf /var/lib/apt/lists/*

WORKDIR /src
COPY requirements.txt .
RUN pip install --no-cache-dir -r requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps . \
    && useradd --create-home winnow \
    && install -d -o winnow /data /data/pdfs

USER winnow
WORKDIR /data
ENV WINNOW_DATA_DIR=/data WINNOW_CACHE_DIR=/data/cache PYTHONUNBUFFERED=1
EXPOSE 8000
CMD ["winnow", "serve", "--host", "0.0.0.0", "--no-browser"]
